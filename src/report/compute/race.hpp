// Works a race or a run-off out from the scores. A checkpoint at n uses the first n prompts of the
// order, once all of them are complete, so it cannot matter who looked when or which file came
// first.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/compute/pairing.hpp"
#include "report/compute/tally.hpp"

namespace clipjury {

struct RacePlan {
    // A race's prompts in their order, or those of the finished study before a run-off. Any other
    // prompt follows them, in the evidence's order, as a run-off.
    std::vector<std::string> planned;
    bool run_off = false;  // There is one checkpoint for all that is planned.
    // Whether a prompt that is not complete for these models may yet become so. If not, the race
    // passes over it.
    std::function<bool(const std::string& prompt, std::span<const std::string> models)> may_come;
};

struct Race {
    bool run_off = false;  // It began as a fixed study, which is its first checkpoint.
    std::vector<std::string> planned;
    bool past_the_plan = false;        // Any checkpoint from here on is a run-off's.
    std::vector<ModelScores> models;   // As of the last checkpoint that each was in.
    std::vector<std::string> order;    // The prompts that are complete or can become so.
    std::vector<Checkpoint> schedule;  // Those that were reached, and those to come.
    std::size_t reached = 0;
    bool decided = false;
    int complete = 0;                      // Prompts, for the models still in.
    std::vector<std::string> waiting_for;  // The prompts that hold up the next checkpoint.
    // The report ranks other models than the race's, and so can describe and cannot decide.
    bool set_aside = false;

    [[nodiscard]] std::vector<std::string> still_in() const;
    // The prompts of the last checkpoint that was reached.
    [[nodiscard]] std::span<const std::string> used() const;
    // The number of prompts at the next checkpoint, if there is to be one.
    [[nodiscard]] std::optional<int> next() const;
};

// Nothing if there would be only one checkpoint, since that is a fixed study.
std::optional<Race> run_race(const Evidence& evidence, const RacePlan& plan);

// The evidence with the race that its scores would have given, prompts in its own order.
Evidence replay_as_race(Evidence evidence);

// The evidence and its tally as they are for some of a race's models. A prompt is complete once it
// is complete for them.
class RaceField {
public:
    RaceField(const Evidence& whole, std::span<const std::string> models, bool pooled);
    RaceField(const RaceField&) = delete;
    RaceField& operator=(const RaceField&) = delete;

    const Evidence evidence;
    Tally tally;
};

}  // namespace clipjury
