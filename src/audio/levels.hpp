// Evens out loudness, because the louder of two clips is heard as the better one.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "media/decode/sound.hpp"

namespace clipjury {

// A gain for each sound that brings all to one loudness without clipping any. Nulls are allowed.
std::vector<float> level_gains(std::span<const std::shared_ptr<const Sound>> sounds);

}  // namespace clipjury
