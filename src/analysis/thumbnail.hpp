// A picture reduced to what the analysis compares: a small square of grey, and its sharpness.
#pragma once

#include <array>
#include <cstdint>

#include "media/picture.hpp"

namespace clipjury {

struct Thumbnail {
    // The same for any shape of picture, so that a clip may change size midway.
    static constexpr int side = 128;

    std::array<std::uint8_t, std::size_t{side} * side> grey{};  // From black at 0 to white at 255.
    float detail = 0;  // The mean square of the curvature of the picture's own pixels.

    [[nodiscard]] const std::uint8_t* row(int y) const {
        return grey.data() + std::ptrdiff_t{y} * side;
    }
};

// From the first plane: luma, or green.
Thumbnail thumbnail_of(const Picture& picture);

}  // namespace clipjury
