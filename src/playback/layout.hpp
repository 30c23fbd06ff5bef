// Where panes go, and where a picture goes in its pane.
#pragma once

#include <span>
#include <vector>

#include "core/geometry.hpp"

namespace clipjury {

struct GridSpacing {
    int gap = 0;
    int header = 0;  // Above each pane, for its letter and score, so that nothing covers a picture.
};

// Equal panes in reading order, in whichever grid makes the pictures of these shapes largest.
std::vector<Rect> pane_grid(std::span<const Size> shapes, Rect area, GridSpacing spacing);

// A grid whose rows and columns mean something. A cell may have no pane.
struct FixedGrid {
    int columns = 1;
    std::vector<int> cells;  // Each pane's, counted in reading order.
};
std::vector<Rect> pane_grid(std::span<const Size> shapes, Rect area, GridSpacing spacing,
                            const FixedGrid& grid);

// One zoom for all panes. It is relative to the fitted picture, so that clips of different sizes
// show the same part.
struct Zoom {
    double scale = 1;
    double centre_x = 0.5;  // The point of the picture that is in the middle of the pane.
    double centre_y = 0.5;

    [[nodiscard]] bool fits() const { return scale == 1; }
    // The box into which a picture is fitted.
    [[nodiscard]] Size box(Size pane) const;
    // The whole picture on screen, which may reach beyond the pane.
    [[nodiscard]] Rect place(Size shape, Rect pane) const;

    // Keeps the picture's point under (x, y) where it is.
    void scale_about(double factor, double x, double y, Size shape, Rect pane);
    void pan(double dx, double dy, Size shape, Rect pane);
    // One pixel of `shape` to one of the screen.
    void actual_size(Size shape, Size pane);
};

}  // namespace clipjury
