// Which clips are on the stage, where, and how they are looked at. It needs no window.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "media/scene.hpp"
#include "playback/layout.hpp"

namespace clipjury {

enum class ViewMode { grid, solo, wipe, difference, onion };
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
    double wipe = 0.5;  // The focused clip's share of a wipe, or of an onion skin.
    int gain = usual_difference_gain;
    Adjustment adjustment;
    bool readout = false;
    bool histogram = false;
    std::size_t anchor = 0;             // What the focused clip is set against.
    bool anchor_chosen = false;         // Else it is the clip that had the focus when a wipe began.
    std::vector<std::size_t> enlarged;  // If any, the grid holds only these.
    std::optional<FixedGrid> grid;      // Of all the clips. Else the panes are as large as can be.

    void next_mode(std::size_t focus, std::size_t clips);
    void set_mode(ViewMode wanted, std::size_t focus);
    void next_pin(bool has_reference);
    void choose_anchor(std::size_t clip);
    void next_rival(std::size_t focus, std::size_t clips);
    void change_gain(bool more);
    void change_exposure(int steps);
    void change_gamma(int steps);
    void next_channel();

    [[nodiscard]] bool overlaid() const { return mode >= ViewMode::wipe; }
    // Whether a frame that is shown like this counts for the stepping rule.
    [[nodiscard]] bool shows_plainly() const { return !overlaid() && adjustment.neutral(); }
    [[nodiscard]] bool reads_pixels() const { return readout || histogram; }
    // The other clip of a wipe, a difference or an onion skin.
    [[nodiscard]] std::size_t rival(std::size_t focus, std::size_t clips) const;
    [[nodiscard]] std::vector<Slot> slots(std::span<const Size> shapes, std::size_t focus,
                                          Rect stage, GridSpacing spacing) const;
};

}  // namespace clipjury
