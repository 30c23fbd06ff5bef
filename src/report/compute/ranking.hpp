// From totals to ranks, pairs, contenders and a winner.
#pragma once

#include "report/scorecard.hpp"

namespace clipjury {

// Sorts the card's models by shared score, and fills in what follows from that order. Does nothing
// where they have no shared score.
void rank_models(Scorecard& card);

}  // namespace clipjury
