// What people call a clip's frames: by number, and by timecode.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/time.hpp"
#include "media/timecode.hpp"

namespace clipjury {

struct ClipNumbering {
    std::vector<std::int64_t> numbers;  // In a sequence's file names. Empty for a video.
    std::string timecode;               // Of a video's first frame, if it has one.

    // It reads the disk, and never fails.
    static ClipNumbering of(const Path& clip);
};

class FrameNames {
public:
    FrameNames(ClipNumbering numbering, std::shared_ptr<const FrameTimes> times);

    // A sequence's own, and else from 0.
    [[nodiscard]] std::int64_t number(Frame frame) const;
    [[nodiscard]] std::string timecode(Frame frame) const;
    // From the clip's start. A frame past its end, in a mark from a longer cut, is carried on.
    [[nodiscard]] Time start(Frame frame) const;
    // From a number, a timecode, or seconds such as "2.5s". Throws Error if there is no such frame.
    [[nodiscard]] Frame find(std::string_view typed) const;

    [[nodiscard]] const std::shared_ptr<const FrameTimes>& times() const { return times_; }
    [[nodiscard]] Time frame_length() const { return frame_length_; }

private:
    std::vector<std::int64_t> numbers_;
    std::shared_ptr<const FrameTimes> times_;
    Time frame_length_;
    TimecodeRate rate_;
    int first_count_ = 0;
};

}  // namespace clipjury
