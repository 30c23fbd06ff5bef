// Keeps a comparison from one run to the next. One that has a file is kept there. Any other goes to
// the user's data folder: marks for each clip, and labels and offsets for that set of clips.
#pragma once

#include "comparison/comparison.hpp"

namespace clipjury {

// comparison_of(), with whatever was kept for those clips.
Comparison reopen_comparison(const std::vector<Path>& files);

// Adds a clip at the end, with the marks that were kept for it.
void add_compared_clip(Comparison& comparison, const Path& file);

// Writes only what has changed. Throws Error.
void keep_comparison(const Comparison& comparison);

}  // namespace clipjury
