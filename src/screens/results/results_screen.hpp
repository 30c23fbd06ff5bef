// The result of a study, with its models named. Blindness is the caller's to keep.
#pragma once

#include <string>

#include "screens/common/screen.hpp"
#include "viewer/playback.hpp"

namespace clipjury {

// `rater` is who is looking, for the exports that record a reveal.
std::unique_ptr<Screen> results_screen(Playback& playback, const Path& study,
                                       const std::string& rater);

}  // namespace clipjury
