// Sizes and rectangles. The origin is the top left.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace clipjury {

struct Size {
    int width = 0;
    int height = 0;

    bool operator==(const Size&) const = default;
    [[nodiscard]] std::int64_t area() const { return std::int64_t{width} * height; }
    [[nodiscard]] double aspect() const { return static_cast<double>(width) / height; }
};

// Whole pixels.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    bool operator==(const Rect&) const = default;
    [[nodiscard]] int right() const { return x + width; }
    [[nodiscard]] int bottom() const { return y + height; }
    [[nodiscard]] Size size() const { return {width, height}; }
    [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] bool contains(double px, double py) const {
        return px >= x && px < right() && py >= y && py < bottom();
    }
};

// A part of a picture, in fractions of its width and height, so it means the same at any size.
struct Region {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    bool operator==(const Region&) const = default;
};

inline int nearest(double value) { return static_cast<int>(std::lround(value)); }

// The largest size of the same shape as `shape` that fits in `box`.
inline Size fit(Size shape, Size box) {
    const double scale = std::min(static_cast<double>(box.width) / shape.width,
                                  static_cast<double>(box.height) / shape.height);
    return {std::max(1, nearest(shape.width * scale)), std::max(1, nearest(shape.height * scale))};
}

inline Rect centred(Size size, Rect in) {
    return {in.x + (in.width - size.width) / 2, in.y + (in.height - size.height) / 2, size.width,
            size.height};
}

inline Rect intersect(Rect a, Rect b) {
    const int x = std::max(a.x, b.x);
    const int y = std::max(a.y, b.y);
    return {x, y, std::max(0, std::min(a.right(), b.right()) - x),
            std::max(0, std::min(a.bottom(), b.bottom()) - y)};
}

// Every pixel of `picture` that `region` touches.
inline Rect pixels_of(Region region, Rect picture) {
    const auto left = static_cast<int>(std::floor(region.x * picture.width));
    const auto top = static_cast<int>(std::floor(region.y * picture.height));
    const auto right = static_cast<int>(std::ceil((region.x + region.width) * picture.width));
    const auto bottom = static_cast<int>(std::ceil((region.y + region.height) * picture.height));
    return intersect({picture.x + left, picture.y + top, right - left, bottom - top}, picture);
}

}  // namespace clipjury
