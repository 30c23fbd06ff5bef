// Evidence sorted by prompt, with the decision of which raters, axes and prompts count.
// Models, axes and raters are positions in Evidence::models, Rubric::axes and Tally::raters.
// A Tally points into its Evidence, which must outlive it.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "report/input/evidence.hpp"

namespace clipjury {

// A subject within one prompt.
struct TallySlot {
    TallySlot(std::size_t of_model, std::size_t of_axis, Name of_seed)
        : model(static_cast<std::uint32_t>(of_model)),
          axis(static_cast<std::uint32_t>(of_axis)),
          seed(of_seed) {}

    std::uint32_t model;  // Narrow, because a table may have a million slots.
    std::uint32_t axis;
    Name seed;

    bool operator==(const TallySlot&) const = default;
    auto operator<=>(const TallySlot& other) const {
        return std::tie(model, axis, seed.text()) <=>
               std::tie(other.model, other.axis, other.seed.text());
    }
};

// The ratings of one subject, each with its rater, in the order of the raters.
using SlotRatings = std::vector<std::pair<std::size_t, const Rating*>>;

struct TallyDelivery {
    std::size_t model = 0;
    const Delivery* delivery = nullptr;
};

struct PromptTally {
    PromptText prompt;
    std::map<TallySlot, SlotRatings> slots;  // What a rater must score, and what they gave.
    std::vector<TallySlot> forfeits;         // What takes a 1 because its clip never came.
    std::vector<TallyDelivery> deliveries;
    std::set<std::size_t> axes;             // Those that the prompt is scored on.
    std::set<std::size_t> complete_raters;  // Those who scored every slot.
    std::set<std::size_t> absent_models;    // Those with nothing to score on one of their axes.
    std::set<std::size_t> uneven_axes;      // The axes on which they have nothing.
    std::set<std::size_t> holding_up;       // The fewest models without which it would count.
    std::string left_out;                   // Why it does not count; empty if it does.

    [[nodiscard]] bool counts() const { return left_out.empty(); }
};

struct Tally {
    std::vector<std::string> raters;
    std::vector<std::set<std::size_t>> model_axes;  // For each model, the axes that it has.
    std::set<std::size_t> shared_axes;
    std::vector<PromptTally> prompts;
    // The raters were spread over the clips, so every rater of a prompt is taken as complete on it.
    bool pooled = false;
};

// A race gives `pooled`, so that it does not change when a model goes out.
Tally make_tally(const Evidence& evidence, std::optional<bool> pooled = {});

// Those who scored every slot of one axis.
std::set<std::size_t> raters_complete_on(const PromptTally& prompt, std::size_t axis);

// The mean over `raters` for each slot that they scored, and 1 for each forfeit.
std::map<TallySlot, double> slot_means(const PromptTally& prompt,
                                       const std::set<std::size_t>& raters);

// One score for each axis of the rubric that a model has on a prompt.
using AxisMeans = std::vector<std::optional<double>>;
// One prompt's scores as [model][axis]: the mean over seeds of the mean over `raters`.
using PromptMeans = std::vector<AxisMeans>;
PromptMeans prompt_means(const Evidence& evidence, const PromptTally& prompt,
                         const std::set<std::size_t>& raters);

// As people read them.
std::vector<std::string> model_names(const Evidence& evidence, const std::set<std::size_t>& models);

}  // namespace clipjury
