// The ways to open the window. Each returns when it closes, and throws Error if it cannot open.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"

namespace clipjury {

struct WindowOptions {
    bool fullscreen = false;
    std::optional<std::size_t> cache_bytes;  // By default, a share of the machine's memory.
};

inline constexpr std::size_t max_compared_clips = 9;

bool display_available();

void open_compare(const std::vector<Path>& clips, const WindowOptions& options);

// Without a rater, it first asks who is scoring.
void open_scoring(const Path& study, const std::optional<std::string>& rater,
                  const WindowOptions& options);

}  // namespace clipjury
