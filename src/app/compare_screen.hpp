// Named clips on one playhead, with nothing to score.
#pragma once

#include "app/screen.hpp"
#include "study/blind_study.hpp"

namespace clipjury {

// Each is labelled with as much of its path as tells it from the others.
std::vector<NamedClip> named_by_path(const std::vector<Path>& files);

std::unique_ptr<Screen> compare_screen(Services& services, std::vector<NamedClip> clips);

}  // namespace clipjury
