// This study beside an older one.
#pragma once

#include "report/compute/tally.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

// Takes the weights and the order of models from `card`. Throws Error if the rubrics differ, or if
// the studies have no finished prompt in common.
StudyComparison compare_studies(const Evidence& now, const Tally& tally, const Scorecard& card,
                                const Evidence& older);

}  // namespace clipjury
