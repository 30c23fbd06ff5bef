// Logos, drawn on a clip by the ffmpeg program.
#pragma once

#include <fmt/core.h>

#include "analysis/overlay.hpp"
#include "support/support.hpp"

namespace clipjury::testing {

// White letters, `height` pixels to the line. Corners go clockwise from the top left.
inline std::string logo_filter(const std::string& text, int height, double opacity, int corner) {
    return fmt::format("drawtext=font=Inter:text='{}':fontsize={}:fontcolor=white@{}:x={}:y={}",
                       text, height, opacity, corner % 3 == 0 ? "w/50" : "w-tw-w/50",
                       corner < 2 ? "w/50" : "h-th-w/50");
}

// Where the filter changes a grey picture.
inline Region drawn_region(const std::string& filter, Size size) {
    const std::string grey = ffmpeg(
        fmt::format("-f lavfi -i color=gray:s={}x{} -frames:v 1 -vf", size.width, size.height),
        {filter, "-pix_fmt", "gray", "-f", "rawvideo", "-"});
    int left = size.width;
    int top = size.height;
    int right = 0;
    int bottom = 0;
    for (int i = 0; i < std::ssize(grey); ++i) {
        if (grey[i] == grey[0]) continue;
        left = std::min(left, i % size.width);
        top = std::min(top, i / size.width);
        right = std::max(right, i % size.width + 1);
        bottom = i / size.width + 1;
    }
    const double width = size.width;
    const double height = size.height;
    return {left / width, top / height, (right - left) / width, (bottom - top) / height};
}

inline bool encloses(Region outer, Region inner) {
    constexpr double rounding = 1e-9;
    return outer.x <= inner.x + rounding && outer.y <= inner.y + rounding &&
           outer.x + outer.width + rounding >= inner.x + inner.width &&
           outer.y + outer.height + rounding >= inner.y + inner.height;
}

}  // namespace clipjury::testing
