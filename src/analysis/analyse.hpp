// One pass over a clip, to find the frames that are worth a look. docs/reference/clips.md has the
// method.
#pragma once

#include <vector>

#include "analysis/suspects.hpp"
#include "core/progress.hpp"
#include "media/decode/source.hpp"

namespace clipjury {

class ClipReader;

// Strongest first. It has a decoder of its own and shares nothing, so any thread may run it.
// Throws Error with the cause, and without the file's name.
std::vector<Suspect> analyse_clip(const ClipFile& file,
                                  const ProgressCallback& progress = ignore_progress);
// The same through a reader of the caller's, who can then ask it for times and damage.
std::vector<Suspect> analyse_clip(ClipReader& reader,
                                  const ProgressCallback& progress = ignore_progress);

}  // namespace clipjury
