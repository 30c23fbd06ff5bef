// Which trial of picks comes next. Nothing here has a field for a name.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "report/picks/pick_rule.hpp"
#include "scoring/plan.hpp"

namespace clipjury {

inline constexpr std::size_t most_pick_panes = 4;
inline constexpr double typical_pick_seconds = 15;

// One prompt at one seed.
struct PickCase {
    struct Entry {
        Pane pane;
        std::size_t look = 0;  // Equal for clips that have the same bytes.
    };
    PromptId prompt;
    std::map<std::size_t, Entry> entries;  // By the position of each model that has a clip.
};

// The models that are compared, as positions, and the cases that they are compared on.
struct PickField {
    std::size_t models = 0;
    std::vector<PickCase> cases;  // Round by round, each round being one seed of every prompt.
    std::size_t panes = most_pick_panes;
    double margin = default_pick_margin;
    std::optional<std::size_t> baseline;
    BaselineTest test = BaselineTest::no_worse;
};

struct PickTrial {
    std::size_t case_number = 0;
    PromptId prompt;
    std::vector<Pane> panes;  // With only one, there is nothing to ask: all its models tie.
    // The models in the trial, and the pane that stands for each. Those with a pane of their own
    // come first, and then those whose clip has the same bytes as one of theirs.
    std::vector<std::pair<std::size_t, std::size_t>> models;

    bool operator==(const PickTrial&) const = default;
    // As a tally takes it. No pane means no difference.
    [[nodiscard]] std::vector<TalliedModel> answered(std::optional<std::size_t> pane) const;
};

// What has been picked so far.
struct PickHistory {
    explicit PickHistory(std::size_t models) : everyone(models), own(models) {}
    void add(std::size_t case_number, std::span<const TalliedModel> trial, bool is_own);

    PickTally everyone;
    PickTally own;  // This rater's.
};

// Whether more picks could not change the result.
bool picks_are_settled(const PickField& field, const PickTally& tally);

// The present choice, or the baseline, against its most hopeful rivals. Nothing once the picks are
// settled, or this rater has judged every case that could settle them.
std::optional<PickTrial> next_pick_trial(const PickField& field, const PickHistory& history,
                                         std::uint64_t seed);

// Trials that do not depend on each other's picks, as a pack needs: the models that are unsettled
// take turns. At most `count` of them have a question to ask.
std::vector<PickTrial> pick_trial_batch(const PickField& field, PickHistory history,
                                        std::size_t count, std::uint64_t seed);

}  // namespace clipjury
