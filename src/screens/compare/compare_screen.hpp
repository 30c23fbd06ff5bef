// Named clips on one playhead, with nothing to score.
#pragma once

#include "comparison/comparison.hpp"
#include "screens/common/screen.hpp"
#include "viewer/playback.hpp"

namespace clipjury {

// Every change is kept as it is made. Esc closes it only if it was opened from another screen.
std::unique_ptr<Screen> compare_screen(Playback& playback, Comparison comparison, bool goes_back);

}  // namespace clipjury
