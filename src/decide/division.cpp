#include "decide/division.hpp"

#include <algorithm>

namespace clipjury {
namespace {

RaceWork race_work(const Study& study, const StudyRace& race) {
    const RaceRecord& record = race.record;
    RaceWork work{.decided = race.standing.decided};
    for (const auto& [name, prompts] : race.standing.out_at) {
        if (const auto model = study.find_model(name)) work.out.insert(*model);
    }
    if (!record.checkpoints.empty()) {
        for (const std::string& id : record.checkpoints.back().prompts) {
            if (const auto prompt = study.find_prompt(id)) work.used.insert(*prompt);
        }
    }
    // Stages go by the order, and not by what the checkpoints used, so that a colleague's scores
    // do not move the round that a rater is in.
    const std::vector<ModelId> still_in = models_named(study, race.standing.still_in);
    work.stages.emplace_back();
    int position = 0;
    for (const std::string& id : record.order) {
        const PromptId prompt = study.find_prompt(id).value();
        if (has_its_clips(study, prompt, still_in)) work.stages.back().push_back(prompt);
        if (std::ranges::binary_search(record.due, ++position)) work.stages.emplace_back();
    }
    return work;
}

// Every prompt has a place, even one that cannot be scored, so that a refusal moves no share.
std::vector<PromptId> dealing_order(const Study& study, const std::optional<StudyRace>& race) {
    std::vector<PromptId> order;
    std::set<PromptId> placed;
    const auto place = [&](std::optional<PromptId> prompt) {
        if (prompt && placed.insert(*prompt).second) order.push_back(*prompt);
    };
    if (race) {
        for (const std::string& id : race->record.start.planned) place(study.find_prompt(id));
    }
    for (PromptId id; id < study.manifest().end_prompt(); ++id) place(id);
    return order;
}

}  // namespace

Division::Division(const Study& study, const Roster& roster, std::span<const RaterRecord> records,
                   const std::optional<StudyRace>& race)
    : study_(study), records_(records), running_(study.design()) {
    if (race) {
        race_ = race_work(study, *race);
        for (Item& item : running_.items)
            item.active = item.active && !race_->out.contains(item.model);
    }
    if (study.is_pack()) return;
    shares_ = share_prompts(study, roster, running_, dealing_order(study, race), records);
}

const Share* Division::share_of(const std::string& rater) const {
    const auto found = std::ranges::find(shares_, rater_key(rater),
                                         [](const Share& share) { return rater_key(share.rater); });
    return found == shares_.end() ? nullptr : &*found;
}

Design Division::design_of(const std::string& rater, bool whole_share) const {
    if (is_whole_for(rater)) return study_.design();
    Workload workload{
        .prompts = study_.manifest().prompts.size(), .race = race_, .whole_share = whole_share};
    if (const Share* share = share_of(rater)) workload.share = share->prompts;
    return design_for(study_.design(), workload, ledger_of(records_, rater));
}

}  // namespace clipjury
