// What the command line and the window agree on.
#pragma once

#include <cstddef>
#include <optional>

namespace clipjury {

struct WindowOptions {
    bool fullscreen = false;
    std::optional<std::size_t> cache_bytes;  // By default, a share of the machine's memory.
    std::optional<double> scale;  // Of the interface. By default, from the display and the window.
};

inline constexpr std::size_t max_compared_clips = 48;  // In a window, or in a reel.

}  // namespace clipjury
