// What analyse, compare, measure and reel do once their arguments are read. A failure is an Error.
#pragma once

#include <string>
#include <vector>

#include "cli/cli.hpp"
#include "comparison/comparison.hpp"
#include "reel/reel.hpp"

namespace clipjury {

void analyse_command(const Path& clip, bool json);

struct WallRequest {
    std::string rater;  // Who is looking, if they have said.
    bool reveal = false;
};
// Refused, as `report` is, while someone who may be looking is scoring blind.
void wall_command(const std::shared_ptr<Draft>& draft, const WallRequest& request,
                  const WindowOpeners& windows, const WindowOptions& options);

// The first is the reference. `format` is text, json or csv.
void measure_command(const std::vector<ComparedClip>& clips, std::string_view format);

void clip_reel_command(const std::vector<ComparedClip>& clips, const std::string& title,
                       const ReelOptions& options);
void study_reel_command(const StudyReel& reel, const ReelOptions& options);

}  // namespace clipjury
