#include "report/compute/pairing.hpp"

#include <algorithm>
#include <iterator>

#include "report/compute/statistics.hpp"
#include "report/compute/totals.hpp"

namespace clipjury {

Pairing::Pairing(std::vector<const ModelScores*> models, std::span<const ScorecardAxis> weights)
    : models_(std::move(models)), weights_(weights), axes_(models_.size()) {
    for (std::size_t model = 0; model < size(); ++model) {
        for (const AxisMeans& means : models_[model]->prompts) {
            for (std::size_t axis = 0; axis < means.size(); ++axis) {
                if (means[axis]) axes_[model].insert(axis);
            }
        }
    }
}

std::set<std::size_t> Pairing::axes_of_both(std::size_t a, std::size_t b) const {
    std::set<std::size_t> both;
    std::ranges::set_intersection(axes_[a], axes_[b], std::inserter(both, both.end()));
    return both;
}

const std::vector<double>& Pairing::totals(std::size_t model,
                                           const std::set<std::size_t>& axes) const {
    const auto [known, is_new] = totals_.try_emplace({model, axes});
    if (!is_new) return known->second;
    for (const AxisMeans& means : models_[model]->prompts) {
        known->second.push_back(weighted_total(means, weights_, axes));
    }
    return known->second;
}

std::vector<double> Pairing::differences(std::size_t a, std::size_t b) const {
    const std::set<std::size_t> axes = axes_of_both(a, b);
    const std::size_t prompts = std::min(model(a).prompts.size(), model(b).prompts.size());
    return paired_differences(std::span(totals(a, axes)).first(prompts),
                              std::span(totals(b, axes)).first(prompts));
}

Leads Pairing::leads() const {
    return {size(), [this](std::size_t a, std::size_t b) { return differences(a, b); }};
}

DecisionRules Pairing::rules(std::size_t field, double margin) const {
    DecisionRules rules{.field = field, .margin = margin};
    for (const ModelScores* each : models_) rules.eligible.push_back(each->entrant.unmet.empty());
    return rules;
}

}  // namespace clipjury
