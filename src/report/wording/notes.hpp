// What a reader must know to weigh the result: all that was dropped, left out, changed or uneven.
#pragma once

#include "report/compute/tally.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

// Fills in the card's notes and advice. `ranked` and its tally are those of the models that are
// still in a race, or else the whole evidence.
void add_notes(const Evidence& evidence, const Evidence& ranked, const Tally& tally,
               Scorecard& card);

std::string control_note(const Control& control);

}  // namespace clipjury
