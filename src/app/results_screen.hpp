// The scorecard, after the reveal.
#pragma once

#include "app/scoring.hpp"

namespace clipjury {

std::unique_ptr<Screen> results_screen(const ScoringPtr& scoring);

}  // namespace clipjury
