// Named clips on one playhead, with nothing to score.
#pragma once

#include <vector>

#include "screens/common/screen.hpp"
#include "viewer/playback.hpp"

namespace clipjury {

// Each is labelled with as much of its path as tells it from the others.
std::vector<LabelledClip> labelled_by_path(const std::vector<Path>& files);

// Esc closes it only if it was opened from another screen.
std::unique_ptr<Screen> compare_screen(Playback& playback, std::vector<LabelledClip> clips,
                                       bool goes_back);

}  // namespace clipjury
