#include "report/review/what_if.hpp"

#include <algorithm>
#include <numeric>

#include "report/wording/wording.hpp"

namespace clipjury {

WhatIfWeights::WhatIfWeights(const Scorecard& card) {
    for (const ScorecardAxis& axis : card.axes) {
        weights_.push_back(axis.axis.weight);
        counts_.push_back(axis.shared || axis.compared);
    }
}

double WhatIfWeights::total() const { return std::reduce(weights_.begin(), weights_.end()); }

double WhatIfWeights::share(std::size_t axis) const { return weights_[axis] / total(); }

bool WhatIfWeights::movable(std::size_t axis) const {
    for (std::size_t other = 0; counts_[axis] && other < weights_.size(); ++other) {
        if (other != axis && counts_[other] && weights_[other] > 0) return true;
    }
    return false;
}

void WhatIfWeights::set_share(std::size_t axis, double share) {
    constexpr double largest_share = 0.99;
    if (!movable(axis)) return;
    share = std::clamp(share, 0.0, largest_share);
    weights_[axis] = (total() - weights_[axis]) * share / (1 - share);
}

ReportSection ranking_section(const Scorecard& tried, const Scorecard& locked) {
    ReportSection section{.columns = {{"Rank", true},
                                      {"Model"},
                                      {"Score", true},
                                      {"Locked rank", true},
                                      {"Locked score", true}}};
    const auto rank_of = [](const ModelResult& model) {
        return model.rank ? std::to_string(*model.rank) : no_value;
    };
    for (const ModelResult& model : tried.models) {
        const ModelResult& before = *locked.model(model.name);
        const std::vector<std::string> cells{rank_of(model), model.display_name,
                                             show_score(model.shown_score), rank_of(before),
                                             show_score(before.shown_score)};
        for (std::size_t i = 0; i < cells.size(); ++i) section.columns[i].cells.push_back(cells[i]);
    }
    return section;
}

}  // namespace clipjury
