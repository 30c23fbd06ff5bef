// Setting a study up, in steps that are tabs of one screen.
#pragma once

#include "screens/common/screen.hpp"
#include "viewer/playback.hpp"

namespace clipjury {

// Reads a study, a folder of clips, a spreadsheet or a list of prompts, and then opens the grid.
Outcome open_setup(Playback& playback, const Path& source);

}  // namespace clipjury
