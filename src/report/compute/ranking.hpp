// The order of the models, and how each pair of them stands.
#pragma once

#include "report/compute/pairing.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

// Sorts the card's models, which come in the pairing's order, and fills in their ranks and the
// pairs. Models that tie keep that order. Those that are out of a race follow the others, the last
// to go first. The pairs have bounds if there is a `checkpoint`.
void rank_models(const Pairing& pairing, const std::optional<Checkpoint>& checkpoint,
                 std::size_t field, Scorecard& card);

// Whether a model could be taken at no more risk than the margin.
bool is_within_margin(const Scorecard& card, const ModelResult& model);

}  // namespace clipjury
