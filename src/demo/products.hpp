// The three products, and what moves around them.
#pragma once

#include "demo/canvas.hpp"
#include "demo/script.hpp"

namespace clipjury::demo {

// The origin is the middle of the podium's top, and y grows downwards.
void draw_product(Canvas& canvas, const Take& take, int frame);

}  // namespace clipjury::demo
