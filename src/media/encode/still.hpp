// A picture as the window shows it, made without a display, and saved as an image file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "media/picture.hpp"

namespace clipjury {

struct RgbaImage {
    Size size;
    std::vector<std::uint8_t> pixels;  // Rows from the top, four bytes to a pixel.

    explicit RgbaImage(Size image_size)
        : size(image_size), pixels(static_cast<std::size_t>(image_size.area()) * 4) {}
    [[nodiscard]] std::size_t offset(int x, int y) const {
        return static_cast<std::size_t>(std::int64_t{y} * size.width + x) * 4;
    }
    void fill(Rect area, std::array<std::uint8_t, 3> rgb);
};

// The right way up, at `size`; the picture's `display` size is 1:1.
RgbaImage to_rgba(const Picture& picture, Size size);

// The bytes of a file. The PNG has an alpha channel only if some pixel is not opaque.
std::string encode_png(const RgbaImage& image);
std::string encode_jpeg(const RgbaImage& image);

}  // namespace clipjury
