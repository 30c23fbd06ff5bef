#include "report/compute/shown_scores.hpp"

#include <algorithm>

#include "report/compute/statistics.hpp"

namespace clipjury {
namespace {

// Whether the scores agree with the rank and with each pair's lead. A model that left a race has
// its score from fewer prompts, and is said to.
bool follows_rank(const Scorecard& card, std::optional<double> ModelResult::* score) {
    return std::ranges::all_of(card.pairs, [&](const PairResult& pair) {
        const ModelResult& above = *card.model(pair.a);
        const ModelResult& below = *card.model(pair.b);
        if (above.out_at || below.out_at) return true;
        return std::min(pair.difference, (above.*score).value() - (below.*score).value()) >=
               -tie_tolerance;
    });
}

}  // namespace

void choose_shown_scores(Scorecard& card) {
    card.shown_axes = follows_rank(card, &ModelResult::shared_score) ? ShownAxes::shared
                      : follows_rank(card, &ModelResult::score)      ? ShownAxes::own
                                                                     : ShownAxes::none;
    const bool shared = card.shown_axes == ShownAxes::shared;
    for (ModelResult& model : card.models) {
        if (card.shown_axes != ShownAxes::none)
            model.shown_score = shared ? model.shared_score : model.score;
        model.shown_totals = shared ? model.prompt_totals : model.own_totals;
    }
}

}  // namespace clipjury
