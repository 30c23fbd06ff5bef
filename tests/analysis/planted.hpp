// One-frame faults, put into a clip by the ffmpeg program.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "analysis/suspects.hpp"
#include "core/geometry.hpp"
#include "core/random.hpp"

namespace clipjury::testing {

inline constexpr std::array plantable{SuspectKind::soft, SuspectKind::flicker, SuspectKind::pop,
                                      SuspectKind::jolt};

struct Planted {
    SuspectKind kind = SuspectKind::soft;
    Frame frame;
    std::string filter;  // A part of an FFmpeg filter graph, with one input and one output.
};

// A 3x3 blur, 6% more brightness, a mirrored square a sixth of the width, or a 12-pixel jolt.
Planted plant(SuspectKind kind, Frame frame, Size size, Shuffler& random);

}  // namespace clipjury::testing
