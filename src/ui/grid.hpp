// The set-up grid: models across, prompts down, and the files that have no place yet.
// It has names and no pictures, because the organiser may be a rater too.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ui/page.hpp"

namespace clipjury::ui {

// Row -1 holds the models' names, and column -1 the prompts'.
struct GridSpot {
    int column = -1;
    int row = -1;

    bool operator==(const GridSpot&) const = default;
    // As an action's value.
    [[nodiscard]] int packed() const { return (row + 1) << 10 | (column + 1); }
    static GridSpot unpacked(int value) { return {(value & 1023) - 1, (value >> 10) - 1}; }
};

struct GridCell {
    std::string title;
    std::string detail;
    bool lacking = false;
};

struct GridView {
    std::string title;
    std::string summary;
    Size size;  // In models and prompts.
    std::function<GridCell(GridSpot)> cell;
    GridSpot selected;
    GridSpot first{0, 0};  // The top left cell in sight.
    std::vector<std::string> notes;
    std::size_t first_note = 0;
};

struct GridLayout {
    GridSpot first;  // Moved, if need be, to keep the selection in sight.
    std::vector<std::pair<GridSpot, Rect>> cells;
    std::size_t notes_shown = 0;

    [[nodiscard]] std::optional<GridSpot> at(Point point) const;
};

GridLayout draw_grid(Painter& painter, Rect area, const GridView& view);

// The panel beside the grid.
struct GridSideView {
    std::string heading;
    std::string words;
    std::vector<std::string> clips;  // Of the selected cell.
    std::vector<std::string> tray;
    int chosen = 0;  // Counts through the tray, and then through the clips.
    std::vector<Choice> choices;
};

// A file dragged onto one of the grid's cells is placed there.
void draw_grid_side(Painter& painter, Rect area, const GridSideView& view, const GridLayout& grid);

}  // namespace clipjury::ui
