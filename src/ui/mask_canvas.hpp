// A frame on which masks are drawn by dragging.
#pragma once

#include <span>

#include "ui/painter.hpp"

namespace clipjury::ui {

// A finished drag is a `box` action.
void draw_mask_canvas(Painter& painter, Rect frame, std::span<const Region> masks);

}  // namespace clipjury::ui
