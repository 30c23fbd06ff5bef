// Colours and the scale. The greys have no tint, so that they do not shift how a picture looks.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/geometry.hpp"

namespace clipjury::ui {

using Ink = std::uint32_t;  // As ImGui packs it: alpha, blue, green, red.

constexpr Ink rgb(Ink red, Ink green, Ink blue) {
    return 0xFF000000U | blue << 16 | green << 8 | red;
}
constexpr Ink grey(Ink level) { return rgb(level, level, level); }
constexpr Ink faded(Ink ink, double opacity) {
    return (ink & 0xFFFFFFU) | static_cast<Ink>(opacity * 255) << 24;
}

namespace shade {
inline constexpr std::uint8_t stage = 18;
inline constexpr std::uint8_t panel = 28;
inline constexpr std::uint8_t well = 10;
}  // namespace shade

namespace ink {
inline constexpr Ink text = grey(230);
inline constexpr Ink soft = grey(178);
inline constexpr Ink dim = grey(134);
inline constexpr Ink faint = grey(84);
inline constexpr Ink line = grey(50);
inline constexpr Ink raised = grey(42);
inline constexpr Ink hover = grey(60);
inline constexpr Ink accent = rgb(240, 176, 72);
inline constexpr Ink on_accent = grey(16);
}  // namespace ink

struct Metrics {
    Size window;
    double scale = 1;

    // The interface grows more slowly than the window, so that the clips get the extra room.
    static Metrics of(Size window) {
        const double room = std::min(window.width / 1280.0, window.height / 720.0);
        const double scale = room <= 1 ? std::max(room, 0.75) : std::max(1.0, room / 1.2);
        return {window, std::floor(scale * 8 + 0.01) / 8};
    }
    [[nodiscard]] int px(double length) const { return nearest(length * scale); }
    [[nodiscard]] Rect all() const { return {0, 0, window.width, window.height}; }
};

inline Rect inset(Rect area, int x, int y) {
    return {area.x + x, area.y + y, area.width - 2 * x, area.height - 2 * y};
}

// Each cuts a strip off one side of `area`, and gives the strip.
inline Rect cut_top(Rect& area, int height) {
    area.y += height;
    area.height -= height;
    return {area.x, area.y - height, area.width, height};
}
inline Rect cut_bottom(Rect& area, int height) {
    area.height -= height;
    return {area.x, area.bottom(), area.width, height};
}
inline Rect cut_left(Rect& area, int width) {
    area.x += width;
    area.width -= width;
    return {area.x - width, area.y, width, area.height};
}
inline Rect cut_right(Rect& area, int width) {
    area.width -= width;
    return {area.right(), area.y, width, area.height};
}

}  // namespace clipjury::ui
