// Opens each part of the program, and hands it what it needs.
#pragma once

#include "screens/common/preferences.hpp"
#include "screens/common/shell.hpp"
#include "viewer/playback.hpp"

namespace clipjury {

// Both must outlive the shell.
Routes make_routes(Playback& playback, Preferences& preferences);

}  // namespace clipjury
