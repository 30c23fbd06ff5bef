// How far a weight must move before another model leads.
#pragma once

#include <span>
#include <vector>

#include "report/compute/pairing.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

// Nearest first, and at most one for each axis. None unless `leader` is ahead of each of its
// rivals.
std::vector<TippingPoint> find_tipping_points(const Pairing& pairing, std::size_t leader,
                                              std::span<const ScorecardAxis> axes);

}  // namespace clipjury
