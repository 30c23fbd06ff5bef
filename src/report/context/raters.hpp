// What the scores say about the raters: agreement, lean, drift and progress.
#pragma once

#include <vector>

#include "report/compute/tally.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

// These take every score, whether or not its prompt counts for the totals.
std::vector<AxisAgreement> measure_agreement(const Evidence& evidence, const Tally& tally);
std::vector<RaterSummary> summarise_raters(const Evidence& evidence, const Tally& tally);
std::vector<Disagreement> find_disagreements(const Tally& tally);

}  // namespace clipjury
