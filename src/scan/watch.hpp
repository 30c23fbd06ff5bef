// How long work says where it has got to, and how it is stopped.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace clipjury {

struct WorkDone {
    std::string_view stage;  // A literal, such as "Looking for clips". It names no file.
    std::size_t done = 0;
    std::size_t total = 0;  // 0 while it is not known.
};

// "Opening the clips: 16 of 90".
inline std::string describe(const WorkDone& progress) {
    std::string text(progress.stage);
    if (progress.done > 0) text += ": " + std::to_string(progress.done);
    if (progress.done > 0 && progress.total > 0) text += " of " + std::to_string(progress.total);
    return text;
}

// Called often, on the thread that does the work. Whatever it throws ends the work, which has
// written nothing by then.
using Watch = std::function<void(const WorkDone&)>;

inline void unwatched(const WorkDone& /*progress*/) {}

}  // namespace clipjury
