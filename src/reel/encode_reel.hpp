// Turns a script into an MP4.
#pragma once

#include <functional>

#include "reel/reel.hpp"
#include "reel/script.hpp"

namespace clipjury::reel {

// `before_release` is called once every frame is encoded, and before the file appears. It may
// throw.
ReelOutcome encode_reel(Script script, const ReelOptions& options, const ProgressCallback& progress,
                        const std::function<void()>& before_release = {});

}  // namespace clipjury::reel
