// The result in words.
#pragma once

#include <string>
#include <vector>

#include "report/scorecard.hpp"

namespace clipjury {

// `from_study` is false for a scores CSV, on which a run-off cannot be started.
Verdict word_verdict(const Scorecard& card, bool from_study);

std::vector<std::string> word_labels(const Scorecard& card);

}  // namespace clipjury
