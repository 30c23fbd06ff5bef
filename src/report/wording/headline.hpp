// The two sentences that get forwarded: which model to take, what is at risk, and what it costs.
#pragma once

#include "report/scorecard.hpp"

namespace clipjury {

// The verdict's title and detail, for a card that ranks two or more models.
Verdict word_headline(const Scorecard& card);

}  // namespace clipjury
