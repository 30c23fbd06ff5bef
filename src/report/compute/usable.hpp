// How many of a model's clips could be used, and what each of those cost.
#pragma once

#include <span>
#include <vector>

#include "report/compute/tally.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

// What one model's clips came to, and what was paid for.
struct ClipLedger {
    int usable = 0;
    int clips = 0;
    double attempts = 0;
};

// Adds a prompt's clips to the ledger of each model, once every one of them is judged.
void enter_clips(const Evidence& evidence, const Tally& tally, const PromptTally& prompt,
                 std::span<ClipLedger> ledgers);

// Adds only the clips that never came, for a prompt that nobody was asked to score.
void enter_refusals(const PromptTally& prompt, std::span<ClipLedger> ledgers);

// Over every prompt, in the order of the evidence's models.
std::vector<ClipLedger> clip_ledgers(const Evidence& evidence, const Tally& tally);

// Fills in `usable` and the cost, from the model's prices.
void add_usable_clips(const Evidence& evidence, const ClipLedger& ledger, ModelResult& model);

// `models` may be in any order.
void add_deliveries(const Evidence& evidence, const Tally& tally, std::span<ModelResult> models);

}  // namespace clipjury
