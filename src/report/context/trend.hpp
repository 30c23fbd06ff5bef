// Each model's score from one study to the next, on the prompts and axes that all of them share.
#pragma once

#include <optional>
#include <span>

#include "report/scorecard.hpp"

namespace clipjury {

// With the weights in `axes`. Nothing without an earlier study. It has no lines if none of them has
// a finished prompt in common with this one.
std::optional<Trend> find_trend(const Evidence& now, std::span<const ScorecardAxis> axes);

}  // namespace clipjury
