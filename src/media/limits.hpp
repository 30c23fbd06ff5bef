// The most that one clip may hold. docs/reference/clips.md lists these for users.
#pragma once

#include <chrono>
#include <cstdint>

#include "core/time.hpp"

namespace clipjury {

inline constexpr int max_picture_side = 8192;
inline constexpr std::int64_t max_picture_area = std::int64_t{max_picture_side} * max_picture_side;
inline constexpr int max_clip_frames = 500'000;
inline constexpr Time max_clip_length = std::chrono::hours(1);

}  // namespace clipjury
