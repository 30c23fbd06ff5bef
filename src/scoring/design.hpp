// What there is to score, as numbers. Nothing in this layer has a field for a name or a path, so
// nothing built on it can show one. The study layer alone can turn a handle back into a name.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/time.hpp"
#include "rubric/rubric.hpp"

namespace clipjury {

using ModelId = Ordinal<struct ModelKind>;
using PromptId = Ordinal<struct PromptKind>;
using ClipId = Ordinal<struct ClipKind>;
using AxisId = Ordinal<struct AxisKind>;
using ItemId = Ordinal<struct ItemKind>;

// One thing that takes one score: a clip on an axis, or three seeds on a seeds axis.
struct Item {
    AxisId axis;
    ModelId model;
    PromptId prompt;
    std::vector<ClipId> clips;
    bool active = true;      // Else it is in no trial, though it may have scores.
    std::uint64_t seed = 0;  // Equal for clips of one seed.
};

struct ScoringOptions {
    int panes = 4;
    double repeats = 0.1;  // The share of trials that is shown again unannounced.
    int round = 0;         // Prompts in a round; 0 is all of them.
};

struct Design {
    std::vector<Axis> axes;
    std::vector<Item> items;
    ScoringOptions options;
    // The round of each prompt, where a race or a share sets them. If empty, they go by position.
    std::vector<int> rounds;
    std::optional<ModelId> baseline;  // It is in every trial that has other models.

    [[nodiscard]] int round_of(PromptId prompt) const {
        if (!rounds.empty()) return rounds[prompt.index()];
        return options.round > 0 ? prompt.value / options.round : 0;
    }
    [[nodiscard]] const Item& item(ItemId id) const { return items[id.index()]; }
    [[nodiscard]] const Axis& axis(AxisId id) const { return axes[id.index()]; }
    [[nodiscard]] ItemId end_item() const { return {static_cast<int>(items.size())}; }
};

}  // namespace clipjury
