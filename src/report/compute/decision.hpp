// The decision rule on bare numbers: who is beaten, what each model risks, and which to take.
// A fixed study, a race and a run-off differ only in their checkpoints.
// docs/reference/statistics.md has the formulas.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "report/scorecard.hpp"

namespace clipjury {

inline constexpr int first_checkpoint = 6;
inline constexpr int checkpoint_step = 3;
inline constexpr int run_off_strictness = 20;
inline constexpr int most_prompts_advised = 500;

struct Checkpoint {
    int prompts = 0;
    int strictness = 1;  // F: the 5% is divided by it.

    bool operator==(const Checkpoint&) const = default;
};

// Those of a race over this many prompts. With only one, it is a fixed study.
std::vector<Checkpoint> race_checkpoints(int prompts);

// Those that follow a finished study of `first_look` prompts, up to `prompts` in all.
std::vector<Checkpoint> run_off_checkpoints(int first_look, int prompts);

// One model's lead over another, from their differences prompt by prompt.
struct PairedLead {
    double mean = 0;
    double spread = 0;       // The standard deviation; 0 with one prompt.
    bool dominates = false;  // It is behind on no prompt, and ahead on one.
};

// The lead of each model over each other. Models are positions.
class Leads {
public:
    using Differences = std::function<std::vector<double>(std::size_t, std::size_t)>;

    // `differences(a, b)` is a's total less b's, on each of one or more prompts.
    Leads(std::size_t models, const Differences& differences);

    [[nodiscard]] std::size_t models() const { return leads_.size(); }
    [[nodiscard]] const PairedLead& of(std::size_t model, std::size_t over) const {
        return leads_[model][over];
    }
    // How far the model is behind the best of the others among these. Negative if it leads them.
    [[nodiscard]] double largest_gap(std::size_t model, std::span<const std::size_t> among) const;

private:
    std::vector<std::vector<PairedLead>> leads_;
};

struct DecisionRules {
    std::size_t field = 2;  // M: the number of models at the start.
    double margin = default_margin;
    // Whether each model meets the requirements. One that does not is no rival of one that does,
    // since nothing is lost by passing it over. Empty if all do.
    std::vector<bool> eligible;
    // The model in use, where the question is whether to switch. It is the choice if it is safe.
    std::optional<std::size_t> incumbent;
};

struct ModelRisk {
    double behind = 0;
    std::optional<double> max_loss;        // None with one prompt.
    std::optional<std::size_t> beaten_by;  // Set if the model is out.
};

struct InterimAnalysis {
    std::vector<ModelRisk> risks;
    std::size_t choice = 0;  // Of models that tie, the first.
    ChoiceKind kind = ChoiceKind::open;
};

// The one procedure, for the models that are still in at a checkpoint.
InterimAnalysis analyse_checkpoint(const Leads& leads, const Checkpoint& checkpoint,
                                   const DecisionRules& rules);

// The prompts at the first of the checkpoints to come that would find the choice safe, if the leads
// and their spreads are the true ones.
std::optional<int> prompts_to_settle(const Leads& leads, const InterimAnalysis& now,
                                     std::span<const Checkpoint> to_come,
                                     const DecisionRules& rules);

// h: how far each bound lies from a lead whose differences have this spread. It takes two prompts.
double half_width(double spread, const Checkpoint& checkpoint, std::size_t field);

}  // namespace clipjury
