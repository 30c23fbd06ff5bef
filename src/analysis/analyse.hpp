// One pass over a clip, to find the frames that are worth a look. docs/clips.md has the method.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

#include "analysis/suspects.hpp"
#include "media/source.hpp"

namespace clipjury {

class ClipReader;

// Called after each frame, on the analysing thread, with the share that is done: from 0 to 1.
using AnalysisProgress = std::function<void(double)>;

// Strongest first; nothing if it was stopped. It has a decoder of its own and shares nothing, so
// any thread may run it. Throws Error with the cause, and without the file's name.
std::optional<std::vector<Suspect>> analyse_clip(const ClipFile& file,
                                                 const std::stop_token& stop = {},
                                                 const AnalysisProgress& progress = {});

// The same through a reader of the caller's, who can then ask it for times and damage.
std::optional<std::vector<Suspect>> analyse_clip(ClipReader& reader,
                                                 const std::stop_token& stop = {},
                                                 const AnalysisProgress& progress = {});

}  // namespace clipjury
