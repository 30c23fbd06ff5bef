// Where the title, the labels and the panes go. Every edge is even, as 4:2:0 needs.
#pragma once

#include <span>
#include <vector>

#include "core/geometry.hpp"
#include "reel/reel.hpp"

namespace clipjury::reel {

struct SheetRequest {
    ReelLayout layout = ReelLayout::strip;
    bool preview = false;
    int panes = 1;                 // In the fullest scene.
    std::span<const Size> shapes;  // Of all the clips.
    int title_lines = 0;
    bool excerpt = false;  // About as wide as a page's text.
};

// One for a whole reel, so that all of its panes are equal.
struct Sheet {
    Size size;
    int text_size = 0;  // In pixels.
    Rect title;
    Size pane;
    int columns = 1;
    int label_height = 0;  // Above each pane, so that nothing covers a picture.

    // In reading order, and centred where there are fewer than the sheet holds.
    [[nodiscard]] std::vector<Rect> panes(int count) const;
    [[nodiscard]] Rect label_of(Rect pane_area) const;
};

Sheet lay_out(const SheetRequest& request);

// The card that a named reel ends on.
struct CardSheet {
    Rect words;
    Rect rows;
    int text_size = 0;
};

CardSheet lay_out_card(Size frame);

// The size at which a picture is shown in a pane.
Size even_fit(Size shape, Size pane);
Rect even_centred(Size size, Rect in);

}  // namespace clipjury::reel
