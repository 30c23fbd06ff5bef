// The scorecard of a study that is judged by picks. It has no axes and no scores.
#pragma once

#include "report/scorecard.hpp"

namespace clipjury {

// For evidence that has `picks`. Callers outside this layer use make_scorecard.
Scorecard make_pick_scorecard(const Evidence& evidence, const ReportOptions& options);

// The models worth a closer look, best first: the choice, the runner-up, and up to two more that
// are close.
std::vector<std::string> shortlist_of(const Scorecard& card);

}  // namespace clipjury
