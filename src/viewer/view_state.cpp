#include "viewer/view_state.hpp"

#include <algorithm>

namespace clipjury {

void ViewState::next_mode(std::size_t focus, std::size_t clips) {
    const int modes = clips > 1 ? 4 : 1;
    const bool plain = enlarged.empty() && pinned == Pinned::nothing;
    set_mode(plain ? static_cast<ViewMode>((static_cast<int>(mode) + 1) % modes) : mode, focus);
}

void ViewState::set_mode(ViewMode wanted, std::size_t focus) {
    mode = wanted;
    if (mode == ViewMode::wipe) anchor = focus;
    pinned = Pinned::nothing;
    enlarged.clear();
}

void ViewState::next_pin(bool has_reference) {
    pinned = static_cast<Pinned>((static_cast<int>(pinned) + 1) % (has_reference ? 3 : 2));
    mode = ViewMode::grid;
}

std::size_t ViewState::rival(std::size_t focus, std::size_t clips) const {
    return focus == anchor ? (focus + 1) % clips : anchor;
}

std::vector<ViewState::Slot> ViewState::slots(std::span<const Size> shapes, std::size_t focus,
                                              Rect stage, GridSpacing spacing) const {
    std::vector<Slot> slots;
    if (pinned != Pinned::nothing) slots.push_back({.clip = focus, .pinned = true});
    const bool alone = pinned != Pinned::nothing || mode != ViewMode::grid;
    const bool narrowed = std::ranges::count(enlarged, focus) > 0;
    for (std::size_t clip = 0; clip < shapes.size(); ++clip) {
        if (alone ? clip == focus : !narrowed || std::ranges::count(enlarged, clip) > 0)
            slots.push_back({clip});
    }
    // A lone pane has room for any of the clips, so that a flip between them moves nothing.
    std::vector<Size> placed;
    placed.reserve(slots.size());
    for (const Slot& slot : slots)
        placed.push_back(alone ? std::ranges::max(shapes, {}, &Size::aspect) : shapes[slot.clip]);
    std::vector<Rect> areas = pane_grid(placed, stage, spacing);
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (alone && slots.size() == 1) {
            const Rect room{stage.x, stage.y + spacing.header, stage.width,
                            stage.height - spacing.header};
            areas[i] =
                centred({areas[i].width,
                         fit(std::ranges::min(shapes, {}, &Size::aspect), room.size()).height},
                        room);
        }
        slots[i].area = areas[i];
    }
    return slots;
}

}  // namespace clipjury
