// What one refresh of the window has beneath its widgets, as plain data for the renderer.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "media/picture.hpp"

namespace clipjury {

using Grey = std::uint8_t;

inline constexpr Grey mask_grey = 48;
inline constexpr int difference_gain = 8;

struct PictureDraw {
    PicturePtr picture;
    Rect place;    // The whole picture, in window pixels.
    Rect visible;  // What may be drawn on.
    std::vector<Region> masks;
};

// Drawn in this order.
struct Scene {
    // Large flat areas. They are much quicker than blended rectangles where there is no GPU.
    std::vector<std::pair<Rect, Grey>> backdrops;
    std::vector<PictureDraw> pictures;
    std::optional<std::pair<PictureDraw, PictureDraw>> difference;
};

}  // namespace clipjury
