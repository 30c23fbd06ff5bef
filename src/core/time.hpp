// Exact time, and the distinct types that count frames and stops.
#pragma once

#include <algorithm>
#include <chrono>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace clipjury {

// 705,600,000 ticks a second divide evenly by every common frame rate (NTSC's too), by every
// common sample rate, and by milliseconds, so times add and compare with no rounding.
using Time = std::chrono::duration<std::int64_t, std::ratio<1, 705'600'000>>;

constexpr double to_seconds(Time time) { return std::chrono::duration<double>(time).count(); }
constexpr Time from_seconds(double seconds) {
    return std::chrono::round<Time>(std::chrono::duration<double>(seconds));
}

// A position counted from 0. Positions of different kinds do not mix.
template <typename Kind>
struct Ordinal {
    int value = 0;

    [[nodiscard]] constexpr std::size_t index() const { return static_cast<std::size_t>(value); }
    constexpr auto operator<=>(const Ordinal&) const = default;
    constexpr Ordinal operator+(int steps) const { return {value + steps}; }
    constexpr Ordinal operator-(int steps) const { return {value - steps}; }
    constexpr int operator-(Ordinal other) const { return value - other.value; }
    constexpr Ordinal& operator++() {
        ++value;
        return *this;
    }
};

using Frame = Ordinal<struct FrameKind>;  // The Nth picture of a straight decode of one clip.
using Stop = Ordinal<struct StopKind>;    // One position of the shared playhead.

// When each frame of one clip is on screen: frame N from edges[N] until edges[N + 1].
struct FrameTimes {
    std::vector<Time> edges;  // Strictly increasing; at least two.

    bool operator==(const FrameTimes&) const = default;
    [[nodiscard]] int frames() const { return static_cast<int>(edges.size()) - 1; }
    [[nodiscard]] Time start(Frame frame) const { return edges[frame.index()]; }
    [[nodiscard]] Time end(Frame frame) const { return edges[frame.index() + 1]; }
    [[nodiscard]] Time end() const { return edges.back(); }
    // Before the clip starts this is its first frame, and after it ends, its last.
    [[nodiscard]] Frame at(Time time) const {
        const auto after = std::ranges::upper_bound(edges, time) - edges.begin();
        return {std::clamp(static_cast<int>(after) - 1, 0, frames() - 1)};
    }
};

}  // namespace clipjury
