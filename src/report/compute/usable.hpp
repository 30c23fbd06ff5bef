// How many of a model's clips came, how many can be used, and what each of those cost.
#pragma once

#include <span>

#include "report/compute/tally.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

// `models` is in the study's order.
void add_usable_clips(const Evidence& evidence, const Tally& tally, std::span<ModelResult> models);

}  // namespace clipjury
