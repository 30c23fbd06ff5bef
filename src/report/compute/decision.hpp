// The decision rule on bare numbers: what each model risks, and when a race looks.
// docs/decision.md gives the rule in words.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "report/scorecard.hpp"

namespace clipjury {

inline constexpr int first_checkpoint = 6;
inline constexpr int checkpoint_step = 3;
inline constexpr int run_off_strictness = 5;

struct DueCheckpoint {
    int prompts = 0;
    int strictness = 1;  // F: the 5% is divided by it.
    bool last = false;   // It ends the race as planned. Any later one belongs to a run-off.

    bool operator==(const DueCheckpoint&) const = default;
};

// Those of a race over this many prompts. With only one, it is a fixed study.
std::vector<DueCheckpoint> race_checkpoints(int prompts);

// Those of a run-off, from a finished study of `first_look` prompts to `prompts` in all.
std::vector<DueCheckpoint> run_off_checkpoints(int first_look, int prompts);

// One model at one look.
struct Runner {
    std::vector<double> totals;  // One for each prompt, in the same order for every runner.
    bool eligible = true;        // It meets the requirements.
};

struct LookRules {
    std::size_t field = 2;  // M: the number of models at the start.
    int strictness = 1;
    double margin = default_margin;
    bool drops = false;  // Beaten models go out, as they do in a race.
};

struct RunnerRisk {
    double behind = 0;
    std::optional<double> max_loss;  // None where it is unbounded.
    bool out = false;
};

struct Look {
    std::vector<RunnerRisk> runners;
    std::size_t safest = 0;
    ChoiceKind kind = ChoiceKind::open;  // A winner only where models drop out.
};

// A model that cannot be chosen is no rival of one that can: nothing is lost by passing it over.
// Where no runner is eligible, all are taken to be. There must be at least one, with a prompt.
Look take_look(std::span<const Runner> runners, const LookRules& rules);

// How many prompts in all would bring a runner's max_loss within the margin, were the gaps and the
// spreads the true ones. Nothing if more than most_prompts_advised.
std::optional<int> prompts_to_be_safe(std::span<const Runner> runners, std::size_t runner,
                                      const LookRules& rules);

// h: how far a bound lies from the mean gap, where paired differences have this spread.
double half_width(double spread, int prompts, const LookRules& rules);

}  // namespace clipjury
