// A race as it is recorded. A checkpoint holds the scores that it used and not its outcome, so the
// outcome can be checked, and no score that comes or changes later can move it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/input/evidence.hpp"

namespace clipjury {

// What stays the same through one race.
struct RaceStart {
    std::vector<std::string> models;
    std::vector<std::string> ineligible;  // Those of them that miss a requirement.
    std::size_t field = 0;                // M. It also counts models withdrawn along the way.
    std::vector<std::string> axes;        // The ids of those that rank the models.
    double margin = default_margin;
    bool run_off = false;
    // A race's prompts in their order; for a run-off, those of the finished study before it.
    std::vector<std::string> planned;

    bool operator==(const RaceStart&) const = default;
};

// What one model's clips came to, and what was paid for.
struct ClipLedger {
    int usable = 0;
    int clips = 0;
    double attempts = 0;

    bool operator==(const ClipLedger&) const = default;
};

// One score for each axis of the rubric that a model has on a prompt.
using AxisMeans = std::vector<std::optional<double>>;

struct CheckpointModel {
    std::string name;
    std::vector<AxisMeans> means;  // One for each of the checkpoint's prompts.
    ClipLedger clips;

    bool operator==(const CheckpointModel&) const = default;
};

struct Checkpoint {
    std::vector<std::string> prompts;  // They begin with those of the checkpoint before.
    int strictness = 1;
    bool last = false;                    // It ends the race as planned.
    std::vector<CheckpointModel> models;  // Those that were still in.

    bool operator==(const Checkpoint&) const = default;
};

struct RaceRecord {
    RaceStart start;
    std::vector<Checkpoint> checkpoints;
    // The report ranks other models than the race's, and so can describe and cannot decide.
    bool set_aside = false;

    // The rest is not recorded: advance_race() works it out for the models still in.
    std::vector<std::string> order;  // The prompts that are complete or can become so.
    std::vector<int> due;            // Where every checkpoint falls among them, taken or not.
    int complete = 0;
};

// One file of a race's record. A run-off that has only been announced has no checkpoint.
struct RaceEntry {
    double at = 0;  // Seconds since 1970.
    RaceStart start;
    std::optional<Checkpoint> checkpoint;
};

std::string race_entry_text(const RaceEntry& entry, const Rubric& rubric);

// Nothing for a text that is cut short, damaged or of a later format.
std::optional<RaceEntry> parse_race_entry(std::string_view text, const Rubric& rubric);

}  // namespace clipjury
