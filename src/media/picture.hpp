// One decoded frame as planes. It never changes once made, so any thread may read it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/geometry.hpp"
#include "media/colour.hpp"

namespace clipjury {

struct Plane {
    const std::uint8_t* data = nullptr;
    int stride = 0;  // Bytes from one row to the next.
    Size size;
};

// From a place on screen to a place in the planes: mirror first, then swap x and y.
struct Orientation {
    bool mirror_x = false;
    bool mirror_y = false;
    bool transposed = false;

    [[nodiscard]] Size turned(Size size) const {
        return transposed ? Size{size.height, size.width} : size;
    }
};

struct Picture {
    std::vector<Plane> planes;  // Three, and a fourth for alpha.
    int bit_depth = 8;          // Above 8, a sample is the low bits of two bytes.
    bool half_width_chroma = false;
    bool half_height_chroma = false;
    // Where the first chroma sample lies, in luma pixels from the centre of the first of those.
    float chroma_x = 0;
    float chroma_y = 0;
    Colour colour;
    Orientation orientation;
    Size display;  // At 1:1, with square pixels, the right way up. Scaling does not change it.
    std::shared_ptr<const void> storage;

    [[nodiscard]] Size size() const { return planes[0].size; }
    [[nodiscard]] bool has_alpha() const { return planes.size() == 4; }
    [[nodiscard]] int sample_bytes() const { return bit_depth > 8 ? 2 : 1; }
    [[nodiscard]] std::size_t bytes() const;

    // The size that the planes should have to be shown within `box`: never more than they have.
    [[nodiscard]] Size size_for(Size box) const;
    // Of the samples alone.
    [[nodiscard]] std::uint64_t hash() const;
};

using PicturePtr = std::shared_ptr<const Picture>;

}  // namespace clipjury
