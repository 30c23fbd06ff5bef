#include "viewer/view_state.hpp"

#include <algorithm>

namespace clipjury {

void ViewState::next_mode(std::size_t focus, std::size_t clips) {
    const int modes = clips > 1 ? 4 : 1;
    const bool plain = enlarged.empty() && pinned == Pinned::nothing;
    const int next = static_cast<int>(mode) + 1;
    set_mode(plain ? static_cast<ViewMode>(next < modes ? next : 0) : mode, focus);
}

void ViewState::set_mode(ViewMode wanted, std::size_t focus) {
    if (!overlaid() && !anchor_chosen) anchor = focus;
    mode = wanted;
    pinned = Pinned::nothing;
    enlarged.clear();
}

void ViewState::next_pin(bool has_reference) {
    pinned = static_cast<Pinned>((static_cast<int>(pinned) + 1) % (has_reference ? 3 : 2));
    mode = ViewMode::grid;
}

void ViewState::choose_anchor(std::size_t clip) {
    anchor = clip;
    anchor_chosen = true;
}

void ViewState::next_rival(std::size_t focus, std::size_t clips) {
    const std::size_t next = (rival(focus, clips) + 1) % clips;
    choose_anchor(next == focus ? (next + 1) % clips : next);
}

void ViewState::change_gain(bool more) { gain = std::clamp(more ? gain * 2 : gain / 2, 1, 128); }

void ViewState::change_exposure(int steps) {
    adjustment.exposure = std::clamp(adjustment.exposure + steps * 0.5, -6.0, 6.0);
}

void ViewState::change_gamma(int steps) {
    // In whole fifths, so that it comes back to exactly 1.
    adjustment.gamma = std::clamp(nearest(adjustment.gamma * 5) + steps, 1, 20) / 5.0;
}

void ViewState::next_channel() {
    adjustment.channel = adjustment.channel == Channel::alpha
                             ? Channel::all
                             : static_cast<Channel>(static_cast<int>(adjustment.channel) + 1);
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
    std::vector<Rect> areas = grid && !alone && !narrowed ? pane_grid(placed, stage, spacing, *grid)
                                                          : pane_grid(placed, stage, spacing);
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
