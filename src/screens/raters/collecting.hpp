// Taking returned scores in, from the window.
#pragma once

#include <optional>
#include <vector>

#include "screens/common/screen.hpp"

namespace clipjury {

Outcome collect_into(const Path& study, const std::vector<Path>& files);

// For files that are dropped anywhere. Each goes to the recent study that made its pack. It gives
// nothing unless they are all files of scores.
std::optional<Outcome> collect_dropped(const std::vector<Path>& files);

}  // namespace clipjury
