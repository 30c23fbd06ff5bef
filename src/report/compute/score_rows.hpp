// The rows of the scores CSV that goes out.
#pragma once

#include "report/compute/tally.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

// Fills in the card's `scores` and `incomplete_prompts`.
void add_score_rows(const Evidence& evidence, const Tally& tally, Scorecard& card);

}  // namespace clipjury
