// The numbers in a picture: one pixel's, and the spread of them all.
#pragma once

#include <array>
#include <cstring>
#include <optional>
#include <span>

#include "media/picture.hpp"

namespace clipjury {

inline float sample_at(const Picture& picture, std::size_t plane, std::ptrdiff_t x,
                       std::ptrdiff_t y) {
    const std::uint8_t* row = picture.planes[plane].data + y * picture.planes[plane].stride;
    if (picture.sample_bytes() == 1) return row[x];
    std::uint16_t value = 0;
    std::memcpy(&value, row + 2 * x, sizeof value);
    return value;
}

struct PixelValue {
    int x = 0;  // Among the stored pixels, the right way up.
    int y = 0;
    std::array<int, 3> stored{};  // Y, Cb and Cr, or else R, G and B, at the file's own depth.
    std::optional<int> alpha;
    std::array<int, 3> shown{};  // R, G and B on the display, from 0 to 255.
};

// At a place that is given in fractions of the picture as it is displayed.
PixelValue pixel_value(const Picture& picture, double across, double down);

struct Histogram {
    static constexpr std::size_t bins = 64;
    // For R, G and B on the display, the share of pixels in each bin.
    std::array<std::array<float, bins>, 3> shares{};
};

// Of the pixels in `part` that no mask covers. A large picture is sampled on a grid.
Histogram histogram_of(const Picture& picture, Region part, std::span<const Region> masks);

bool covered(std::span<const Region> masks, double across, double down);

}  // namespace clipjury
