// Who leads, where, and on which prompts the leaders part. Models and prompts are positions in
// Scorecard::models and Scorecard::prompts.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "report/scorecard.hpp"

namespace clipjury {

// Nothing where the model was not scored on the prompt, as after it went out of a race.
std::optional<double> total_on(const ModelResult& model, std::size_t prompt);

// The choice, or else the first in rank. The scorecard must be ranked.
std::size_t chosen_model(const Scorecard& card);

// The chosen model and its nearest rival, and a third if that is a contender too.
std::vector<std::size_t> leading_models(const Scorecard& card);

// Those on which the leading models are furthest apart, widest first.
std::vector<std::size_t> separating_prompts(const Scorecard& card, std::size_t most);

// Among the models that were scored on all of a tag's prompts. It describes, and tests nothing.
struct TagLeader {
    std::string tag;
    std::size_t prompts = 0;
    std::vector<std::size_t> models;  // More than one in a tie.
    double score = 0;
    std::optional<std::size_t> next;  // The best of the others.
    double lead = 0;                  // Over that one.
};

// In the order in which the prompts first use them. Letter case makes no other tag.
std::vector<TagLeader> tag_leaders(const Scorecard& card);

}  // namespace clipjury
