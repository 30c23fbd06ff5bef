// The one way for long work to say where it has got to, and to be cancelled.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace clipjury {

struct WorkDone {
    std::string_view stage;  // A literal, such as "Looking for clips". It names no file.
    std::size_t done = 0;
    std::size_t total = 0;  // 0 while it is not known.

    // From 0 to 1.
    [[nodiscard]] double share() const {
        return total == 0 ? 0 : static_cast<double>(done) / static_cast<double>(total);
    }
};

// "Opening the clips: 16 of 90", or "Zipping: 40%" where the total is 100.
inline std::string describe(const WorkDone& progress) {
    std::string text(progress.stage);
    if (progress.done > 0 || progress.total > 0) text += ": " + std::to_string(progress.done);
    if (progress.total > 0)
        text += progress.total == 100 ? "%" : " of " + std::to_string(progress.total);
    return text;
}

// What a ProgressCallback throws to cancel the work. It is not an Error, so that no code which
// carries on past a bad file carries on past this.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("Stopped. Nothing was written.") {}
};

// Called often, by one of the work's threads at a time. Whatever it throws ends the work, which
// leaves nothing half written.
using ProgressCallback = std::function<void(const WorkDone&)>;

inline void ignore_progress(const WorkDone& /*progress*/) {}

}  // namespace clipjury
