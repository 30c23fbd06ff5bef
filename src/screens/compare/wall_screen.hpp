// The wall: a study's models side by side on one playhead, named, a prompt and a seed at a time.
#pragma once

#include "screens/common/screen.hpp"
#include "setup/draft.hpp"
#include "viewer/playback.hpp"

namespace clipjury {

struct WallOpening {
    std::shared_ptr<Draft> draft;  // Leaving a model out edits it.
    PromptId prompt;
    std::string rater;  // Who is looking, if they have said.
    bool from_setup = false;
};

// The caller keeps it from a blind rater. It records the look before it is first drawn.
// Throws Error if there is no clip to show.
std::unique_ptr<Screen> wall_screen(Playback& playback, WallOpening opening);

}  // namespace clipjury
