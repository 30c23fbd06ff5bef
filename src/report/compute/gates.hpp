// Holds a model against the baseline, by the bounds on its lead.
#pragma once

#include <optional>
#include <span>

#include "report/compute/pairing.hpp"

namespace clipjury {

// Where a lead would both pass and fail, it passes.
Gate judge_lead(ScoreInterval bounds, BaselineTest test, double margin);

// A model that misses a requirement fails, whatever its scores. `to_come` is for `more_prompts`.
GateResult hold_against(const Pairing& pairing, std::size_t model, std::size_t baseline,
                        const Evidence& evidence, const Checkpoint& checkpoint,
                        std::span<const Checkpoint> to_come = {});

// The baseline's position. There must be one.
std::size_t find_baseline(const Pairing& pairing, const Evidence& evidence);

}  // namespace clipjury
