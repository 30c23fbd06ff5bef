// Lays out the trials that a rater has yet to do.
#pragma once

#include <cstdint>
#include <vector>

#include "scoring/ledger.hpp"

namespace clipjury {

// A score file names trials by position, so any change to what make_plan() gives for the same
// arguments must raise this. Raters in mid-study then get a new plan and keep their scores.
inline constexpr int plan_version = 2;

struct Pane {
    ItemId item;  // The same in every pane on a seeds axis.
    ClipId clip;

    bool operator==(const Pane&) const = default;
};

struct Trial {
    AxisId axis;
    PromptId prompt;
    int round = 0;
    std::vector<Pane> panes;

    bool operator==(const Trial&) const = default;
    // Whether both belong to one unbroken run of an axis.
    [[nodiscard]] bool same_block(const Trial& other) const {
        return axis == other.axis && round == other.round;
    }
};

// Every active item that `before` has not scored, round by round and axis by axis. Where some of
// a prompt's clips are scored already, they fill the other panes, so that new ones do not stand
// out. Clips of one seed are shown together, and one that is left over gets a rival again.
std::vector<Trial> make_plan(const Design& design, const Ledger& before, std::uint64_t seed);

}  // namespace clipjury
