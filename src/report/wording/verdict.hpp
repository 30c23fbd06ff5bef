// The result in words. None of them is a command, a flag or a key of a file.
#pragma once

#include <string>
#include <vector>

#include "report/scorecard.hpp"

namespace clipjury {

Verdict word_verdict(const Scorecard& card);

std::vector<std::string> word_labels(const Scorecard& card);

}  // namespace clipjury
