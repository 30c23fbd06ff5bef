// What analyse and reel do once their arguments are read. A failure is an Error.
#pragma once

#include <string>
#include <vector>

#include "reel/reel.hpp"

namespace clipjury {

void analyse_command(const Path& clip, bool json);

void clip_reel_command(const std::vector<Path>& clips, const std::string& title,
                       const ReelOptions& options);
void study_reel_command(const StudyReel& reel, const ReelOptions& options);

}  // namespace clipjury
