// Cuts a design down to what one rater has to do, where raters share the prompts or models race.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "scoring/ledger.hpp"

namespace clipjury {

// One prompt in this many goes to a second rater, so that agreement can be measured.
inline constexpr std::size_t prompts_per_second_opinion = 5;

// For each prompt in turn, the one or two raters who get it, as positions in `weights`. Shares are
// in proportion to the weights over any start of the list, since a race may stop anywhere.
std::vector<std::vector<std::size_t>> deal_prompts(std::size_t prompts,
                                                   std::span<const double> weights);

// What a race asks of its raters.
struct RaceWork {
    // The prompts that can be scored, from each checkpoint to the next.
    std::vector<std::vector<PromptId>> stages;
    std::set<PromptId> used;  // By the checkpoints so far.
    std::set<ModelId> out;
    bool decided = false;
};

struct Workload {
    std::size_t prompts = 0;                  // In the study.
    std::optional<std::set<PromptId>> share;  // None for a rater who is offered every prompt.
    std::optional<RaceWork> race;
    bool whole_share = false;  // Else a race's work ends with the first stage that is unfinished.
};

// The design in which only this rater's items are active, with its rounds. In a race, a rater with
// no share passes over what a checkpoint has used already: a new prompt is worth more.
Design design_for(Design whole, const Workload& workload, const Ledger& ledger);

// How far a rater is on each prompt, over the design's active items.
std::vector<Progress> progress_by_prompt(const Design& design, const Ledger& ledger,
                                         std::size_t prompts);

}  // namespace clipjury
