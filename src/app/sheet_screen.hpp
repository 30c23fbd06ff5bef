// The blind contact sheet: a rater's clips on one axis, sorted by score, to correct a slip.
#pragma once

#include "app/scoring.hpp"

namespace clipjury {

using ScreenMaker = std::function<std::unique_ptr<Screen>()>;

// Without an axis, Tab goes through them all. Throws Error once the rater has revealed.
std::unique_ptr<Screen> sheet_screen(const ScoringPtr& scoring, std::optional<AxisId> axis,
                                     ScreenMaker back);

}  // namespace clipjury
