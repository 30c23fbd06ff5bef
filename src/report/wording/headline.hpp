// The words that get forwarded: which model to take, by how much it leads, what is at risk, and
// what it costs.
#pragma once

#include "report/scorecard.hpp"

namespace clipjury {

// The verdict's title and detail.
Verdict word_headline(const Scorecard& card);

}  // namespace clipjury
