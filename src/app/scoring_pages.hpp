// The pages around the trials: who is scoring, an axis's card, and the finish with its reveal.
#pragma once

#include "app/scoring.hpp"

namespace clipjury {

std::unique_ptr<Screen> name_screen(Services& services, std::shared_ptr<BlindStudy> study);

// Where the rater left off.
std::unique_ptr<Screen> opening_screen(const ScoringPtr& scoring);

// The next axis's card, or the finish.
std::unique_ptr<Screen> screen_between_axes(const ScoringPtr& scoring);

std::unique_ptr<Screen> finish_screen(const ScoringPtr& scoring);

}  // namespace clipjury
