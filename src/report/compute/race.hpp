// Runs a race over evidence: takes the checkpoints that are due, and says what they add up to.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "report/compute/decision.hpp"
#include "report/compute/tally.hpp"
#include "report/input/race_record.hpp"

namespace clipjury {

struct RaceStanding {
    std::vector<std::string> still_in;  // In the order of RaceStart::models.
    std::map<std::string, int> out_at;
    bool decided = false;

    // Whether this could be the next checkpoint after `before`, which is null at the start.
    [[nodiscard]] bool admits(const Checkpoint& next, const Checkpoint* before) const;
    void apply(const RaceStart& start, const Checkpoint& checkpoint, const Rubric& rubric);
};

RaceStanding race_standing(const RaceRecord& race, const Rubric& rubric);

// The positions in the rubric of the axes that rank the models at this checkpoint.
std::set<std::size_t> ranking_axes(const RaceStart& start, const Checkpoint& checkpoint,
                                   const Rubric& rubric);

// The look at a checkpoint, with totals under these weights.
Look look_at(const RaceStart& start, const Checkpoint& checkpoint, const Rubric& rubric,
             std::span<const ScorecardAxis> weights);

// The evidence and its tally as they are for some of a race's models. A prompt is complete once it
// is complete for them.
class RaceField {
public:
    RaceField(const Evidence& whole, const RaceStart& start, std::span<const std::string> models,
              bool pooled);
    RaceField(const RaceField&) = delete;
    RaceField& operator=(const RaceField&) = delete;

    const Evidence evidence;
    Tally tally;
};

// Whether a prompt that is not complete for these models may yet become so.
using StillComing =
    std::function<bool(const std::string& prompt, std::span<const std::string> models)>;

// Appends each checkpoint that is due, and fills in the part of `race` that is not recorded.
// Prompts that the race did not plan follow in the evidence's order. Where a race has too few
// prompts for a second checkpoint, it takes none: see is_fixed_after_all().
void advance_race(const Evidence& evidence, RaceRecord& race, const StillComing& still_coming);

// Whether there is nothing for a race to add: it has one checkpoint only, or is a run-off that has
// no prompt of its own yet.
bool is_fixed_after_all(const RaceRecord& race);

// The evidence with the race that its scores would have given, prompts in its own order.
Evidence replay_as_race(Evidence evidence);

}  // namespace clipjury
