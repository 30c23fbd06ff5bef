// The edges that hold still in the opening frames of one clip.
#pragma once

#include <cstdint>
#include <vector>

#include "media/decode/source.hpp"

namespace clipjury {

// The way in which the picture gets brighter. A sharp edge has much the same length whatever its
// contrast, so a faint logo counts as much as a bold one. Edges that are soft or that move are
// short.
struct EdgeDirection {
    std::int8_t x = 0;
    std::int8_t y = 0;
};

struct EdgeMap {
    static constexpr float full_length = 127;

    Size size;
    std::vector<EdgeDirection> pixels;  // Rows from the top.
    std::vector<EdgeDirection> steps;   // The same edges at their true contrast, in levels of 255.
};

// The size at which a picture of this size is compared.
Size edge_map_size(Size display);

// Throws Error if the clip cannot be read.
EdgeMap read_edge_map(const ClipFile& file, Size size);

}  // namespace clipjury
