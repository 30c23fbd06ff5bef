// Dividing the window. Every length here is in the framebuffer's pixels.
#pragma once

#include <optional>

#include "core/geometry.hpp"

namespace clipjury::ui {

struct Point {
    double x = 0;
    double y = 0;
};

// What decides the size of text and controls.
struct ScaleWish {
    double display = 1;           // The system's own setting, such as 2 at 200%.
    std::optional<double> fixed;  // From the command line, in place of the display and the window.
    double zoom = 1;              // The user's, on top of either.
};

struct Metrics {
    Size window;
    double scale = 1;

    // The interface grows more slowly than the window, so that the clips get the extra room. It
    // never grows so far that its screens would not fit.
    static Metrics of(Size window, const ScaleWish& wish = {}) {
        const double room = std::min(window.width / 1280.0, window.height / 720.0);
        const double wanted = wish.fixed.value_or(std::max(wish.display, room / 1.2)) * wish.zoom;
        return {window, std::floor(std::max(0.5, std::min(wanted, room * 4 / 3)) * 8 + 0.01) / 8};
    }

    bool operator==(const Metrics&) const = default;
    // From a length at 100%.
    [[nodiscard]] int px(double length) const { return nearest(length * scale); }
    [[nodiscard]] int menu_height() const { return px(26); }
    // All but the menu bar.
    [[nodiscard]] Rect body() const {
        return {0, menu_height(), window.width, window.height - menu_height()};
    }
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
