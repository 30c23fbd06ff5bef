// SMPTE timecode, which counts frames at a whole rate.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/files.hpp"

namespace clipjury {

struct TimecodeRate {
    int frames_a_second = 24;
    bool drop_frame = false;  // Only at a multiple of 30.

    // The label of the frame that is `count` from midnight, such as "01:00:02:12".
    [[nodiscard]] std::string label(int count) const;
    // Nothing for a label that no frame has.
    [[nodiscard]] std::optional<int> count(std::string_view label) const;
};

// That of the first frame, with a semicolon if it is drop-frame. Empty if the file has none.
std::string start_timecode(const Path& video);

}  // namespace clipjury
