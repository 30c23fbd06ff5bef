// Keeps a comparison from one run to the next. One that has a file is kept there. Any other goes to
// the user's data folder: marks for each clip, and labels and offsets for that set of clips.
#pragma once

#include <functional>

#include "comparison/comparison.hpp"

namespace clipjury {

// comparison_of(), with the labels and offsets that were kept for that set of clips.
Comparison arranged_as_before(const std::vector<Path>& files);
// The same, with their marks too.
Comparison reopen_comparison(const std::vector<Path>& files);

// Adds a clip at the end, with the marks that were kept for it.
void add_compared_clip(Comparison& comparison, const Path& file);

// Takes the marks as they are kept now, which another window may have changed. Throws Error.
void refresh_marks(Comparison& comparison);

// Refreshes the marks, makes the change to them, and writes what differs. Labels, offsets and the
// order of the clips are written as `comparison` has them. Throws Error.
void keep_comparison(Comparison& comparison, const std::function<void()>& change_marks = [] {});

// Replaces that file, where the comparison is kept from then on. Throws Error.
void save_comparison_as(Comparison& comparison, const Path& file);

}  // namespace clipjury
