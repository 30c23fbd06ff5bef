// From totals to ranks, pairs, contenders and a winner.
#pragma once

#include "report/scorecard.hpp"

namespace clipjury {

// Sorts the card's models by shared score, and fills in what follows from that order. Does nothing
// where they have no shared score.
void rank_models(Scorecard& card);

// The same for a race, where those still in are the contenders. Those that are out follow them,
// the last to go first. It names no winner.
void rank_race(Scorecard& card);

// Whether a model could be taken at no more risk than the margin.
bool is_within_margin(const Scorecard& card, const ModelResult& model);

}  // namespace clipjury
