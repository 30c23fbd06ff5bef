// The blind contact sheet: one row of thumbnails for each score.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "rubric/rubric.hpp"
#include "ui/painter.hpp"

namespace clipjury::ui {

struct SheetView {
    const Axis* axis = nullptr;
    std::array<std::vector<int>, highest_score>
        rows;  // By score; each cell is the caller's number.
    int selected = -1;
};

struct SheetCell {
    int number = 0;
    Rect area;
};

// Gives the cells that are in sight, for their pictures.
std::vector<SheetCell> draw_sheet(Painter& painter, Rect area, const SheetView& view);

}  // namespace clipjury::ui
