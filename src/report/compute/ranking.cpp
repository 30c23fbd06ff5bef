#include "report/compute/ranking.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <span>

#include "report/compute/statistics.hpp"

namespace clipjury {
namespace {

void assign_ranks(std::vector<ModelResult>& models) {
    for (ModelResult& model : models) {
        const auto ahead = std::ranges::count_if(models, [&](const ModelResult& other) {
            return *other.shared_score > *model.shared_score + tie_tolerance;
        });
        model.rank = static_cast<int>(ahead) + 1;
    }
    // Tied models keep the study's order, whatever the rounding of their last digit.
    std::multimap<int, ModelResult> by_rank;
    for (ModelResult& model : models) {
        const int rank = *model.rank;
        by_rank.emplace(rank, std::move(model));
    }
    models.clear();
    for (auto& [rank, model] : by_rank) models.push_back(std::move(model));
}

std::vector<PairResult> compare_pairs(const std::vector<ModelResult>& models) {
    std::vector<PairResult> pairs;
    std::vector<double> tested;
    for (auto a = models.begin(); a != models.end(); ++a) {
        for (auto b = a + 1; b != models.end(); ++b) {
            // A model that is out of a race has only the first of the prompts.
            const auto differences = paired_differences(
                std::span(a->prompt_totals).first(b->prompt_totals.size()), b->prompt_totals);
            PairResult pair{.a = a->name, .b = b->name, .difference = mean_of(differences)};
            if (const auto test = student_t(differences)) {
                pair.interval = test->interval;
                pair.p = test->p;
                tested.push_back(test->p);
            }
            pairs.push_back(std::move(pair));
        }
    }
    const std::vector<double> adjusted = holm_adjusted(tested);
    auto next = adjusted.begin();
    for (PairResult& pair : pairs) {
        if (pair.p) pair.p_holm = *next++;
    }
    return pairs;
}

// The leader's pairs come first, in the order of its rivals.
void find_contenders(Scorecard& card) {
    const ModelResult& leader = card.models.front();
    card.contenders = {leader.name};
    int prompts_needed = 0;
    bool separable = true;
    for (std::size_t i = 1; i < card.models.size(); ++i) {
        const auto& interval = card.pairs[i - 1].interval;
        if (interval && interval->low > 0) continue;
        card.contenders.push_back(card.models[i].name);
        const auto needed = prompts_to_separate(
            paired_differences(leader.prompt_totals, card.models[i].prompt_totals));
        separable = separable && needed;
        prompts_needed = std::max(prompts_needed, needed.value_or(0));
    }
    if (card.contenders.size() == 1) {
        if (card.models.size() > 1) card.winner = leader.name;
    } else if (separable) {
        card.more_prompts = prompts_needed - static_cast<int>(card.prompts.size());
    }
}

}  // namespace

void rank_models(Scorecard& card) {
    if (card.models.empty() || !card.models.front().shared_score) return;
    assign_ranks(card.models);
    card.pairs = compare_pairs(card.models);
    find_contenders(card);
}

void rank_race(Scorecard& card) {
    std::vector<ModelResult> still_in;
    std::multimap<std::pair<int, double>, ModelResult, std::greater<>> out;
    for (ModelResult& model : card.models) {
        if (model.out_at) {
            const std::pair place(*model.out_at, *model.shared_score);
            out.emplace(place, std::move(model));
        } else {
            still_in.push_back(std::move(model));
        }
    }
    assign_ranks(still_in);
    for (const ModelResult& model : still_in) card.contenders.push_back(model.name);
    card.models = std::move(still_in);
    for (auto& [place, model] : out) {
        model.rank = static_cast<int>(card.models.size()) + 1;
        card.models.push_back(std::move(model));
    }
    card.pairs = compare_pairs(card.models);
}

bool is_within_margin(const Scorecard& card, const ModelResult& model) {
    return model.unmet.empty() && !model.out_at && model.max_loss && *model.max_loss <= card.margin;
}

}  // namespace clipjury
