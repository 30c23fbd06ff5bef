// The synthesized sound of a take: a quiet room, and one sound for each beat.
#pragma once

#include <vector>

#include "demo/script.hpp"

namespace clipjury::demo {

// One channel, as long as the pictures.
std::vector<float> soundtrack(const Take& take);

}  // namespace clipjury::demo
