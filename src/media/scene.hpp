// What one refresh of the window has beneath its widgets, as plain data for the renderer.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "core/presentation.hpp"
#include "media/picture.hpp"

namespace clipjury {

using Grey = std::uint8_t;

inline constexpr Grey mask_grey = 48;
inline constexpr int usual_difference_gain = 8;

enum class Channel { all, red, green, blue, luma, alpha };

// A way of looking at pictures. It changes no file and no measure.
struct Adjustment {
    double exposure = 0;  // In stops of light.
    double gamma = 1;     // Above 1 lifts the shadows.
    Channel channel = Channel::all;

    bool operator==(const Adjustment&) const = default;
    [[nodiscard]] bool neutral() const { return *this == Adjustment{}; }
};

struct PictureDraw {
    PicturePtr picture;
    Rect place;    // The whole picture, in window pixels.
    Rect visible;  // What may be drawn on.
    std::vector<Region> masks;
    Adjustment adjustment;
    double opacity = 1;
    std::optional<Rect> kept;  // What the masks are fractions of, if not `place`.
};

// The part of the picture that the presentation keeps lies at `kept`.
inline PictureDraw presented_at(const PicturePtr& picture, const Presentation& presentation,
                                Rect kept, Rect pane) {
    return {.picture = picture,
            .place = presentation.whole_around(picture->display, kept),
            .visible = presentation.shape ? intersect(kept, pane) : pane,
            .masks = presentation.masks,
            .kept = kept};
}

// Within the first one's `visible`.
struct DifferenceDraw {
    PictureDraw first;
    PictureDraw second;
    int gain = usual_difference_gain;
};

// Drawn in this order.
struct Scene {
    // Large flat areas. They are much quicker than blended rectangles where there is no GPU.
    std::vector<std::pair<Rect, Grey>> backdrops;
    std::vector<PictureDraw> pictures;
    std::optional<DifferenceDraw> difference;
    std::optional<PictureDraw> thumbnail;
};

}  // namespace clipjury
