// Models are compared two at a time, on the axes and the prompts that both have. So a third model,
// such as one with no sound, cannot change which of two is ahead.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "report/compute/decision.hpp"
#include "report/compute/usable.hpp"

namespace clipjury {

// How a model stood at the checkpoint at which it left a race.
struct Elimination {
    Checkpoint checkpoint;
    double behind = 0;
    std::optional<double> max_loss;
    std::optional<std::string> beaten_by;
    Gate gate = Gate::open;  // With a baseline, a model leaves once it has passed or failed.
};

// One model's part in a result.
struct ModelScores {
    Entrant entrant;
    std::vector<AxisMeans> prompts;  // A model that is out of a race has only the first of them.
    ClipLedger clips;
    std::optional<Elimination> out;
};

// It points into the models and the weights, which must outlive it. Each model needs a prompt.
class Pairing {
public:
    Pairing(std::vector<const ModelScores*> models, std::span<const ScorecardAxis> weights);

    [[nodiscard]] std::size_t size() const { return models_.size(); }
    [[nodiscard]] const ModelScores& model(std::size_t position) const {
        return *models_[position];
    }
    [[nodiscard]] std::set<std::size_t> axes_of_both(std::size_t a, std::size_t b) const;
    // The total of `a` less that of `b`, on each prompt.
    [[nodiscard]] std::vector<double> differences(std::size_t a, std::size_t b) const;
    [[nodiscard]] Leads leads() const;
    [[nodiscard]] DecisionRules rules(std::size_t field, double margin) const;

private:
    const std::vector<double>& totals(std::size_t model, const std::set<std::size_t>& axes) const;

    std::vector<const ModelScores*> models_;
    std::span<const ScorecardAxis> weights_;
    std::vector<std::set<std::size_t>> axes_;
    mutable std::map<std::pair<std::size_t, std::set<std::size_t>>, std::vector<double>> totals_;
};

}  // namespace clipjury
