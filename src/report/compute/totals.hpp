// Each model's means and weighted totals.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <vector>

#include "report/compute/tally.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

struct WeightedSum {
    double sum = 0;
    double weight = 0;
};

// Over those of `axes` that have a score.
WeightedSum weighted_sum(std::span<const std::optional<double>> scores,
                         std::span<const ScorecardAxis> weights, const std::set<std::size_t>& axes);

// The same as a mean. Throws Error if a what-if leaves them no weight.
double weighted_total(std::span<const std::optional<double>> scores,
                      std::span<const ScorecardAxis> weights, const std::set<std::size_t>& axes);

// The rubric's axes with their own weights.
std::vector<ScorecardAxis> rubric_weights(const Rubric& rubric);

// One model's means and totals, from its scores on each prompt. It is not yet ranked.
ModelResult model_result(const Entrant& entrant, std::span<const AxisMeans> prompts,
                         const std::set<std::size_t>& shared, std::span<const ScorecardAxis> axes);

// For when no prompt counts, in the study's order. There are no totals, and each axis mean covers
// the prompts on which that axis is complete.
std::vector<ModelResult> partial_results(const Evidence& evidence, const Tally& tally,
                                         std::span<const ScorecardAxis> axes);

// Whether an axis is complete on a prompt that need not be.
bool axis_is_complete(const PromptTally& prompt, std::size_t axis);

}  // namespace clipjury
