#include "ui/mask_canvas.hpp"

namespace clipjury::ui {

void draw_mask_canvas(Painter& painter, Rect frame, std::span<const Region> masks) {
    painter.backdrop(frame, shade::well);
    painter.outline(inset(frame, -1, -1), ink::line, 1);
    for (const Region& mask : masks) {
        painter.fill(pixels_of(mask, frame), faded(ink::accent, 0.35));
        painter.outline(pixels_of(mask, frame), ink::accent, painter.px(1));
    }
    // A drag may start just outside, so that it can reach the very edge.
    const Touch pointer = painter.touch(inset(frame, -painter.px(16), -painter.px(16)));
    if (!pointer.held && !pointer.released) return;
    const Region box = pointer.dragged_over(frame);
    painter.outline(pixels_of(box, frame), ink::text, painter.px(1));
    if (pointer.released && box.width > 0.005 && box.height > 0.005)
        painter.actions.push_back({Command::box, 0, box});
}

}  // namespace clipjury::ui
