// Blind clips beside the anchors: a trial, or one scored item opened again.
#pragma once

#include "app/scoring.hpp"
#include "scoring/trial_state.hpp"

namespace clipjury {

// The session's current trial.
std::unique_ptr<Screen> trial_screen(const ScoringPtr& scoring, std::optional<ItemId> focus = {});

// Each of `items` in turn. It opens over another screen, and goes back to it.
std::unique_ptr<Screen> review_screen(const ScoringPtr& scoring, std::vector<ItemId> items,
                                      TrialState::Purpose purpose);

}  // namespace clipjury
