// The times of a clip with a constant frame rate.
#pragma once

#include "core/time.hpp"

namespace clipjury::testing {

inline FrameTimes steady(double fps, int frames) {
    FrameTimes times;
    for (int edge = 0; edge <= frames; ++edge) times.edges.push_back(from_seconds(edge / fps));
    return times;
}

}  // namespace clipjury::testing
