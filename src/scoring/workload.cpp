#include "scoring/workload.hpp"

#include <algorithm>
#include <tuple>

namespace clipjury {
namespace {

constexpr int no_round = -1;

std::vector<std::vector<PromptId>> stages_of(const Workload& workload) {
    if (workload.race) return workload.race->stages;
    std::vector<PromptId> all;
    for (PromptId id; id.index() < workload.prompts; ++id) all.push_back(id);
    return {all};
}

// The round of each prompt that the rater has been given so far.
std::vector<int> rounds_for(const Workload& workload, std::span<const Progress> progress,
                            int round_size) {
    const auto begun = [&](PromptId id) { return progress[id.index()].scored > 0; };
    const auto finished = [&](PromptId id) { return progress[id.index()].done(); };
    std::vector<int> rounds(workload.prompts, no_round);
    int round = no_round;
    for (std::vector<PromptId>& stage : stages_of(workload)) {
        const bool stage_begun = std::ranges::any_of(stage, begun);
        std::erase_if(stage, [&](PromptId id) {
            if (progress[id.index()].total == 0) return true;
            if (workload.share) return !workload.share->contains(id);
            return workload.race && !stage_begun && workload.race->used.contains(id);
        });
        for (std::size_t i = 0; i < stage.size(); ++i) {
            if (i == 0 || (round_size > 0 && i % static_cast<std::size_t>(round_size) == 0))
                ++round;
            rounds[stage[i].index()] = round;
        }
        if (workload.race && !workload.whole_share && !std::ranges::all_of(stage, finished)) break;
    }
    return rounds;
}

}  // namespace

std::vector<std::vector<std::size_t>> deal_prompts(std::size_t prompts,
                                                   std::span<const double> weights) {
    std::vector<std::vector<std::size_t>> dealt(prompts);
    std::vector<int> loads(weights.size());
    std::vector<int> pairings(weights.size());
    for (std::size_t prompt = 0; prompt < prompts; ++prompt) {
        const bool paired = prompt % prompts_per_second_opinion == prompts_per_second_opinion / 2;
        std::vector<std::size_t>& raters = dealt[prompt];
        // Among raters with equal loads, a shared prompt goes to those who have had the fewest.
        const auto claim = [&](std::size_t rater) {
            return std::tuple(std::ranges::count(raters, rater),
                              (loads[rater] + 0.5) / weights[rater], paired ? pairings[rater] : 0);
        };
        while (raters.size() < std::min<std::size_t>(paired ? 2 : 1, weights.size())) {
            std::size_t next = 0;
            for (std::size_t rater = 1; rater < weights.size(); ++rater) {
                if (claim(rater) < claim(next)) next = rater;
            }
            raters.push_back(next);
            ++loads[next];
            pairings[next] += paired ? 1 : 0;
        }
    }
    return dealt;
}

std::vector<Progress> progress_by_prompt(const Design& design, const Ledger& ledger,
                                         std::size_t prompts) {
    std::vector<Progress> progress(prompts);
    for (ItemId id; id < design.end_item(); ++id) {
        const Item& item = design.item(id);
        if (!item.active) continue;
        ++progress[item.prompt.index()].total;
        if (ledger.standing(id)) ++progress[item.prompt.index()].scored;
    }
    return progress;
}

Design design_for(Design whole, const Workload& workload, const Ledger& ledger) {
    const std::optional<RaceWork>& race = workload.race;
    for (Item& item : whole.items) {
        item.active = item.active && !(race && race->out.contains(item.model));
    }
    whole.rounds = rounds_for(workload, progress_by_prompt(whole, ledger, workload.prompts),
                              whole.options.round);
    for (ItemId id; id < whole.end_item(); ++id) {
        Item& item = whole.items[id.index()];
        const bool asked = whole.round_of(item.prompt) != no_round && !(race && race->decided);
        item.active = item.active && (asked || ledger.standing(id));
    }
    std::ranges::replace(whole.rounds, no_round, 0);
    return whole;
}

}  // namespace clipjury
