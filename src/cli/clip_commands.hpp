// What analyse, measure and reel do once their arguments are read. A failure is an Error.
#pragma once

#include <string>
#include <vector>

#include "comparison/comparison.hpp"
#include "reel/reel.hpp"

namespace clipjury {

void analyse_command(const Path& clip, bool json);

// The first is the reference. `format` is text, json or csv.
void measure_command(const std::vector<ComparedClip>& clips, std::string_view format);

void clip_reel_command(const std::vector<ComparedClip>& clips, const std::string& title,
                       const ReelOptions& options);
void study_reel_command(const StudyReel& reel, const ReelOptions& options);

}  // namespace clipjury
