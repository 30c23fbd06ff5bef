// What raters see of one prompt's clips. inspect/presenter.hpp works it out, and whatever shows
// clips blind applies it. The default shows clips whole.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/geometry.hpp"
#include "core/time.hpp"

namespace clipjury {

struct Presentation {
    std::optional<Time> length;  // Every clip ends here.
    std::optional<Size> shape;   // Each is cropped to it about its centre. The largest one's size.
    std::vector<Region> masks;   // In fractions of the pane, which is what is left after cropping.

    bool operator==(const Presentation&) const = default;

    // The part that is shown of a picture of that size.
    [[nodiscard]] Region part_of(Size picture) const;
    // Where all of the picture lies when its shown part fills `pane`.
    [[nodiscard]] Rect whole_around(Size picture, Rect pane) const;
    // From fractions of the picture to fractions of the pane. Nothing if it is cropped away.
    [[nodiscard]] std::optional<Region> to_pane(Region region, Size picture) const;
    [[nodiscard]] Region to_picture(Region region, Size picture) const;
};

// For a score file or a pack: the seconds, the width and the height, each 0 if it is not set, and
// then four numbers for each mask.
std::string presentation_text(const Presentation& presentation);
std::optional<Presentation> parse_presentation(const std::string& text);

}  // namespace clipjury
