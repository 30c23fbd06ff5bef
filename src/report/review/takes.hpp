// Single clips as takes that an editor could use: what each scored, and whether it is usable.
#pragma once

#include <map>

#include "report/review/profiles.hpp"

namespace clipjury {

struct TakeScore {
    double score = 0;  // Over the axes that all models have and that are scored clip by clip.
    bool usable = true;
};

// The clips that have a score on each of those axes.
std::map<ClipName, TakeScore> score_takes(const Scorecard& card);

}  // namespace clipjury
