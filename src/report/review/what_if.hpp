// Weights as the review's sliders move them: each axis by its share of the whole, while the others
// keep their proportions. So every tipping point lies somewhere on its slider.
#pragma once

#include <cstddef>
#include <vector>

#include "report/wording/sections.hpp"

namespace clipjury {

// An axis is a position in Scorecard::axes.
class WhatIfWeights {
public:
    explicit WhatIfWeights(const Scorecard& card);

    bool operator==(const WhatIfWeights&) const = default;
    [[nodiscard]] const std::vector<double>& values() const { return weights_; }
    [[nodiscard]] double share(std::size_t axis) const;
    // It counts for the rank, and so does another axis that has some weight.
    [[nodiscard]] bool movable(std::size_t axis) const;
    // From 0 to just short of 1. It does nothing to an axis that is not movable.
    void set_share(std::size_t axis, double share);

private:
    [[nodiscard]] double total() const;

    std::vector<double> weights_;
    std::vector<bool> counts_;
};

// The models in the order of `tried`, each beside its locked rank and score.
ReportSection ranking_section(const Scorecard& tried, const Scorecard& locked);

}  // namespace clipjury
