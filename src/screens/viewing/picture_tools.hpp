// What the tools for looking draw on a pane: the flag, the pixel readout and the histogram.
#pragma once

#include <string>

#include "ui/painter.hpp"
#include "viewer/viewer.hpp"

namespace clipjury {

// Such as "Exposure +1  ·  Red only". Empty if pictures are as they are.
std::string words_of(const Adjustment& adjustment);

// `pointer` is where the pointer is, if nothing covers the stage there.
void draw_picture_tools(ui::Painter& painter, const Viewer& viewer, const Stage& stage,
                        std::optional<ui::Point> pointer);

}  // namespace clipjury
