// A comparison's marks, for a spreadsheet and for an editor's timeline.
#pragma once

#include <optional>
#include <span>

#include "comparison/comparison.hpp"
#include "comparison/frame_names.hpp"

namespace clipjury {

// By clip. One that cannot be read has none, and its marks have no time.
using ClipFrameNames = std::span<const std::optional<FrameNames>>;

std::string marks_csv(const Comparison& comparison, ClipFrameNames names);

// In the form in which DaVinci Resolve exports a timeline's markers. The timeline is the reel's: it
// has the offsets and the quickest clip's rate, and it starts at 01:00:00:00 as Resolve's do.
std::string marks_edl(const Comparison& comparison, ClipFrameNames names);

}  // namespace clipjury
