// The words that get forwarded: which model to take, by how much it leads, what is at risk, and
// what it costs.
#pragma once

#include "report/scorecard.hpp"

namespace clipjury {

// The verdict's title and detail.
Verdict word_headline(const Scorecard& card);

// What a usable clip from the model costs, or why that is not known.
std::string cost_sentence(const Scorecard& card, const ModelResult& model);

// Empty unless prompts are left out because the model did not deliver them.
std::string undelivered_sentence(const Scorecard& card, const ModelResult& model);

}  // namespace clipjury
