#include "playback/layout.hpp"

#include <algorithm>
#include <tuple>

namespace clipjury {
namespace {

constexpr double max_zoom = 64;

// A picture larger than its pane may not leave a gap at an edge; a smaller one stays centred.
double held_centre(double centre, int picture, int pane) {
    const double half = std::min(0.5, 0.5 * pane / picture);
    return std::clamp(centre, half, 1 - half);
}

struct PaneFit {
    Size pane{1, 1};
    std::int64_t covered = 0;  // By all the pictures.
};

PaneFit fit_panes(std::span<const Size> shapes, Rect area, GridSpacing spacing, Size grid) {
    const Size cell{
        std::max(1, (area.width + spacing.gap) / grid.width - spacing.gap),
        std::max(1, (area.height + spacing.gap) / grid.height - spacing.gap - spacing.header)};
    PaneFit fitted;
    for (const Size shape : shapes) {
        const Size picture = fit(shape, cell);
        fitted.covered += picture.area();
        fitted.pane = {std::max(fitted.pane.width, picture.width),
                       std::max(fitted.pane.height, picture.height)};
    }
    return fitted;
}

// Of a grid that is centred in the area.
Rect pane_at(int column, int row, Size grid, Size pane, Rect area, GridSpacing spacing) {
    const Size pitch{pane.width + spacing.gap, pane.height + spacing.gap + spacing.header};
    const int left = area.x + (area.width + spacing.gap - grid.width * pitch.width) / 2;
    const int top = area.y + (area.height + spacing.gap - grid.height * pitch.height) / 2;
    return {left + column * pitch.width, top + spacing.header + row * pitch.height, pane.width,
            pane.height};
}

}  // namespace

std::vector<Rect> pane_grid(std::span<const Size> shapes, Rect area, GridSpacing spacing) {
    const auto count = static_cast<int>(shapes.size());
    Size grid{1, count};
    PaneFit best;
    for (int across = 1; across <= count; ++across) {
        const Size tried{across, (count + across - 1) / across};
        const PaneFit fitted = fit_panes(shapes, area, spacing, tried);
        if (fitted.covered > best.covered) std::tie(best, grid) = std::tuple(fitted, tried);
    }
    std::vector<Rect> panes;
    panes.reserve(shapes.size());
    for (int i = 0; i < count; ++i) {
        const int row = i / grid.width;
        const int in_row = std::min(grid.width, count - row * grid.width);
        panes.push_back(
            pane_at(i % grid.width, row, {in_row, grid.height}, best.pane, area, spacing));
    }
    return panes;
}

std::vector<Rect> pane_grid(std::span<const Size> shapes, Rect area, GridSpacing spacing,
                            const FixedGrid& grid) {
    const Size size{grid.columns, std::ranges::max(grid.cells) / grid.columns + 1};
    const Size pane = fit_panes(shapes, area, spacing, size).pane;
    std::vector<Rect> panes;
    panes.reserve(grid.cells.size());
    for (const int cell : grid.cells)
        panes.push_back(pane_at(cell % size.width, cell / size.width, size, pane, area, spacing));
    return panes;
}

Size Zoom::box(Size pane) const {
    return {std::max(1, nearest(pane.width * scale)), std::max(1, nearest(pane.height * scale))};
}

Rect Zoom::place(Size shape, Rect pane) const {
    const Size size = fit(shape, box(pane.size()));
    const double x = held_centre(centre_x, size.width, pane.width);
    const double y = held_centre(centre_y, size.height, pane.height);
    return {pane.x + nearest(pane.width / 2.0 - x * size.width),
            pane.y + nearest(pane.height / 2.0 - y * size.height), size.width, size.height};
}

void Zoom::scale_about(double factor, double x, double y, Size shape, Rect pane) {
    const Rect before = place(shape, pane);
    const double across = (x - before.x) / before.width;
    const double down = (y - before.y) / before.height;
    scale = std::clamp(scale * factor, std::min(1.0, scale), max_zoom);
    const Rect after = place(shape, pane);
    pan(x - (after.x + across * after.width), y - (after.y + down * after.height), shape, pane);
}

void Zoom::pan(double dx, double dy, Size shape, Rect pane) {
    const Size size = place(shape, pane).size();
    const auto moved = [](double centre, double by, int picture, int within) {
        return held_centre(held_centre(centre, picture, within) - by / picture, picture, within);
    };
    centre_x = moved(centre_x, dx, size.width, pane.width);
    centre_y = moved(centre_y, dy, size.height, pane.height);
}

void Zoom::actual_size(Size shape, Size pane) {
    scale = std::max(static_cast<double>(shape.width) / pane.width,
                     static_cast<double>(shape.height) / pane.height);
}

}  // namespace clipjury
