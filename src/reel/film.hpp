// Turns a script into an MP4.
#pragma once

#include <functional>

#include "reel/reel.hpp"
#include "reel/script.hpp"

namespace clipjury::reel {

struct Shoot {
    std::stop_token stop;
    ReelProgress progress;
    // Called once every frame is encoded, and before the file appears. It may throw.
    std::function<void()> before_release;
};

// Nothing if it was stopped.
std::optional<ReelOutcome> film(Script script, const ReelOptions& options, const Shoot& shoot);

}  // namespace clipjury::reel
