// How much later than the others a clip starts. It takes effect in whole frames of that clip.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/time.hpp"

namespace clipjury {

inline constexpr int max_offset_frames = 100'000;
inline constexpr int max_offset_seconds = 3600;

// One of the two is zero. A time waits for its clip to be opened, which says what it is in frames.
struct Offset {
    int frames = 0;
    Time time{};

    bool operator==(const Offset&) const = default;
    [[nodiscard]] int in_frames(const FrameTimes& clip) const;
};

// "12f", "-0.5s" or "0". Any other bare number could be either, and is refused.
std::optional<Offset> parse_offset(std::string_view text);
std::string text_of(Offset offset);

}  // namespace clipjury
