#include "report/compute/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <tuple>

#include "report/compute/statistics.hpp"

namespace clipjury {
namespace {

// Less is better: how early the model went out of a race, and how many of those that lasted as
// long are ahead of it. Its largest gap behind one of them tells apart models that lead each other
// in a circle.
using Demerit = std::tuple<int, std::ptrdiff_t, double>;

std::vector<Demerit> demerits(const Pairing& pairing, std::span<const ModelResult> models) {
    const Leads leads = pairing.leads();
    std::vector<Demerit> all;
    all.reserve(models.size());
    for (std::size_t model = 0; model < models.size(); ++model) {
        std::vector<std::size_t> peers;
        for (std::size_t other = 0; other < models.size(); ++other) {
            if (models[other].out_at == models[model].out_at) peers.push_back(other);
        }
        const auto ahead = std::ranges::count_if(
            peers, [&](std::size_t peer) { return leads.of(peer, model).mean > tie_tolerance; });
        const double gap = ahead > 0 ? leads.largest_gap(model, peers) : 0;
        all.emplace_back(-models[model].out_at.value_or(std::numeric_limits<int>::max()), ahead,
                         std::round(gap / tie_tolerance));
    }
    return all;
}

PairResult compare_pair(const Pairing& pairing, std::size_t a, std::size_t b,
                        std::optional<Checkpoint> checkpoint, std::size_t field) {
    const std::vector<double> differences = pairing.differences(a, b);
    PairResult pair{.a = pairing.model(a).entrant.name,
                    .b = pairing.model(b).entrant.name,
                    .difference = mean_of(differences),
                    .prompts = static_cast<int>(differences.size())};
    if (const auto test = student_t(differences)) {
        pair.interval = test->interval;
        pair.p = test->p;
    }
    for (const std::size_t model : {a, b}) {
        const std::optional<Elimination>& out = pairing.model(model).out;
        if (out && out->checkpoint.prompts == pair.prompts) checkpoint = out->checkpoint;
    }
    if (checkpoint && pair.prompts > 1) {
        const double half = half_width(standard_deviation(differences), *checkpoint, field);
        pair.bounds = {pair.difference - half, pair.difference + half};
    }
    return pair;
}

void adjust_for_many_pairs(std::vector<PairResult>& pairs) {
    std::vector<double> tested;
    for (const PairResult& pair : pairs) {
        if (pair.p) tested.push_back(*pair.p);
    }
    const std::vector<double> adjusted = holm_adjusted(tested);
    auto next = adjusted.begin();
    for (PairResult& pair : pairs) {
        if (pair.p) pair.p_holm = *next++;
    }
}

}  // namespace

void rank_models(const Pairing& pairing, const std::optional<Checkpoint>& checkpoint,
                 std::size_t field, Scorecard& card) {
    const std::vector<Demerit> demerit = demerits(pairing, card.models);
    std::multimap<Demerit, std::size_t> order;
    for (std::size_t model = 0; model < demerit.size(); ++model) {
        order.emplace(demerit[model], model);
    }
    std::vector<ModelResult> ranked;
    for (auto a = order.begin(); a != order.end(); ++a) {
        ranked.push_back(std::move(card.models[a->second]));
        ranked.back().rank =
            1 + static_cast<int>(std::distance(order.begin(), order.lower_bound(a->first)));
        for (auto b = std::next(a); b != order.end(); ++b) {
            card.pairs.push_back(compare_pair(pairing, a->second, b->second, checkpoint, field));
        }
    }
    card.models = std::move(ranked);
    adjust_for_many_pairs(card.pairs);
}

bool is_within_margin(const Scorecard& card, const ModelResult& model) {
    return model.unmet.empty() && !model.beaten_by && model.max_loss &&
           *model.max_loss <= card.margin;
}

}  // namespace clipjury
