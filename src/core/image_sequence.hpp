// Which files of a folder make up an image sequence.
#pragma once

#include <vector>

#include "core/files.hpp"

namespace clipjury {

// The largest set of images whose names differ only in their last number, in numeric order.
// So a preview or a thumbnail beside the frames is not taken for one.
std::vector<Path> numbered_images(const Path& folder);

}  // namespace clipjury
