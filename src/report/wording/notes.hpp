// What a reader must know to weigh the result: all that was dropped, left out, changed or uneven.
#pragma once

#include <string>
#include <vector>

#include "report/compute/tally.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

std::vector<std::string> word_notes(const Evidence& evidence, const Tally& tally,
                                    const Scorecard& card);

}  // namespace clipjury
