// A reel's one frame rate, and whose sound plays when. Pure.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "playback/offset.hpp"

namespace clipjury::reel {

// The longest frame with which a reel shows every frame of this clip, up to 120 a second for a
// steady clip and 60 for an uneven one. Times that a container has rounded give the true rate.
Time frame_length_for(const FrameTimes& clip);

// In whole frames of that length, so that times which were rounded cannot slip by a frame.
Time time_of(Offset offset, const FrameTimes& clip);

struct SoundTurn {
    std::size_t pane = 0;
    Time start{};
    Time end{};

    bool operator==(const SoundTurn&) const = default;
};

// `lengths` has each pane's length if it is to be heard. The turns are equal and in reading order,
// unless a clip would then end before its turn did: in that case the shortest go first.
std::vector<SoundTurn> sound_turns(std::span<const std::optional<Time>> lengths);

}  // namespace clipjury::reel
