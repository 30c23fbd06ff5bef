// Which clips are on the stage, and where. It needs no window.
#pragma once

#include <span>
#include <vector>

#include "playback/layout.hpp"

namespace clipjury {

enum class ViewMode { grid, solo, wipe, difference };
enum class Pinned { nothing, first_frame, reference };

struct ViewState {
    struct Slot {
        std::size_t clip = 0;
        Rect area;
        bool pinned = false;
    };

    ViewMode mode = ViewMode::grid;
    Pinned pinned = Pinned::nothing;
    Zoom zoom;
    double wipe = 0.5;
    std::size_t anchor = 0;             // What the focused clip is set against.
    std::vector<std::size_t> enlarged;  // If any, the grid holds only these.

    void next_mode(std::size_t focus, std::size_t clips);
    void set_mode(ViewMode wanted, std::size_t focus);
    void next_pin(bool has_reference);
    [[nodiscard]] bool overlaid() const {
        return mode == ViewMode::wipe || mode == ViewMode::difference;
    }
    // The other clip of a wipe or a difference.
    [[nodiscard]] std::size_t rival(std::size_t focus, std::size_t clips) const;
    [[nodiscard]] std::vector<Slot> slots(std::span<const Size> shapes, std::size_t focus,
                                          Rect stage, GridSpacing spacing) const;
};

}  // namespace clipjury
