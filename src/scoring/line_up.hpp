// Which of a prompt's clips are shown side by side.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scoring/design.hpp"

namespace clipjury {

struct Take {
    ModelId model;
    std::uint64_t seed = 0;
};

// Gives lists of positions in `takes`, with no model twice in a list. Takes of one seed stay
// together, and the others fill the earliest lists in their order.
std::vector<std::vector<std::size_t>> line_up(std::span<const Take> takes);

}  // namespace clipjury
