// Fills in a scorecard's prompts, models, pairs and choice.
#pragma once

#include "report/compute/tally.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

// On every prompt that counts in the tally.
void add_fixed_results(const Evidence& evidence, const Tally& tally, Scorecard& card);

// As they were at the race's last checkpoint. `tally` is that of the models still in, and the
// prompts that the result does not rest on are marked as left out of it.
void add_race_results(const Evidence& evidence, const Evidence& still_in, Tally& tally,
                      Scorecard& card);

}  // namespace clipjury
