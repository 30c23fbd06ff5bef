// Looking at clips from set-up, without learning whose they are.
#pragma once

#include "screens/common/screen.hpp"
#include "setup/draft.hpp"
#include "viewer/playback.hpp"

namespace clipjury {

// One clip of each model for the prompt, shuffled and lettered as a rater would get them. Throws
// Error if it has none.
std::unique_ptr<Screen> preview_screen(Playback& playback, const Study& study, PromptId prompt);

// The masks of the study and of its raters, over clips in a random order.
std::unique_ptr<Screen> setup_mask_screen(Playback& playback, const std::shared_ptr<Draft>& draft);

}  // namespace clipjury
