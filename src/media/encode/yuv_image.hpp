// Pixels as Mp4Encoder takes them: 8-bit 4:2:0, limited range, BT.709.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "media/encode/encoder.hpp"
#include "media/picture.hpp"

namespace clipjury {

class YuvImage {
public:
    // Both sides must be even.
    explicit YuvImage(Size size);

    [[nodiscard]] Size size() const { return size_; }
    // Planes 0 to 2 are Y, Cb and Cr.
    [[nodiscard]] Size plane_size(std::size_t plane) const;
    [[nodiscard]] int stride(std::size_t plane) const;
    [[nodiscard]] std::uint8_t* row(std::size_t plane, int y);
    [[nodiscard]] const std::uint8_t* row(std::size_t plane, int y) const;
    [[nodiscard]] std::array<PixelRows, 3> planes() const;

    // `grey` runs from 0 to 255. It grows the area to even edges, so that no colour is left in it.
    void fill(Rect area, std::uint8_t grey);
    // `x` and `y` must be even, and `other` must fit.
    void paste(const YuvImage& other, int x, int y);

private:
    Size size_;
    std::array<std::vector<std::uint8_t>, 3> planes_;
};

// Keeps swscale's tables from one frame to the next. One thread at a time.
class YuvConverter {
public:
    enum class Filter { bilinear, bicubic };

    explicit YuvConverter(Filter filter);
    YuvConverter(const YuvConverter&) = delete;
    YuvConverter& operator=(const YuvConverter&) = delete;
    ~YuvConverter();

    // The right way up, in the colours that the window shows, and over black where it is clear.
    YuvImage from_picture(const Picture& picture, Size size);
    // Each pixel a 32-bit 0x00RRGGBB in the machine's byte order, as cairo draws.
    YuvImage from_rgb(PixelRows pixels, Size size);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace clipjury
