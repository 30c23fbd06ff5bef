// The frame cache's decisions, as pure functions: who gets how much, and what to decode next.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "core/time.hpp"

namespace clipjury {

// Equal shares of `budget`, except that what one does not need goes to the others.
std::vector<std::size_t> share_out(std::size_t budget, const std::vector<std::size_t>& needs);

struct FrameWindow {
    Frame first;
    Frame last;

    bool operator==(const FrameWindow&) const = default;
    [[nodiscard]] bool contains(Frame frame) const { return frame >= first && frame <= last; }
};

// The `capacity` frames most worth holding: three quarters of them in the direction of travel.
FrameWindow window_around(Frame playhead, bool backwards, int capacity, int frames);

struct DecodeSituation {
    FrameWindow window;
    Frame playhead;
    bool backwards = false;
    bool holds_whole_clip = false;
    std::optional<Frame> position;  // The decoder's; none while it is closed.
    std::function<bool(Frame)> missing;
    std::function<Frame(Frame)> entry_point;
};

struct DecodeTarget {
    Frame frame;
    int distance = 0;      // From the playhead to the nearest frame that this work will fill.
    Frame until;           // The decoder may be started again with more threads to get here.
    bool hurried = false;  // The playhead may soon be waiting for it.
};

// A decoder only runs forwards, and going back may mean starting the clip again. So frames behind
// the playhead are filled in batches, and only once the playhead is half way to them.
std::optional<DecodeTarget> next_decode(const DecodeSituation& now);

}  // namespace clipjury
