// How far a weight would have to move to change the leader.
#pragma once

#include <span>
#include <vector>

#include "report/compute/tally.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

// Nothing for an axis whose weight cannot change the leader, or if the lead is shared.
std::vector<TippingPoint> find_tipping_points(std::span<const Entrant> models,
                                              const std::set<std::size_t>& shared,
                                              std::span<const PromptMeans> counted,
                                              std::span<const ScorecardAxis> axes);

}  // namespace clipjury
