// A study's race or run-off as it stands now: what is recorded, and the checkpoints that the scores
// have reached since. It holds names, so it is not for a blind rater. Any thread.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "record/records.hpp"
#include "report/compute/race.hpp"

namespace clipjury {

struct StudyRace {
    RaceRecord record;
    RaceStanding standing;
    std::vector<std::string> notes;  // For the report.

    // The number of prompts at the next checkpoint, if there is to be one.
    [[nodiscard]] std::optional<int> next_checkpoint() const;
};

struct RaceRequest {
    bool read_only = false;   // Checkpoints that are due are worked out, and not recorded.
    bool unmade_too = false;  // New prompts begin a run-off even before they have clips.
};

// Nothing for a fixed study or a pack. Throws Error if the margin has changed since a checkpoint.
// With requirements it looks into every clip, which is slow the first time.
std::optional<StudyRace> current_race(const Study& study, const Roster& roster,
                                      std::span<const RaterRecord> records,
                                      const RaceRequest& request = {});

// Records that the result on these prompts has been looked at, so that any others are a run-off.
void announce_run_off(const Study& study, std::vector<std::string> first_look);

// Whether each of these models has a clip to score on the prompt, or forfeits it.
bool has_its_clips(const Study& study, PromptId prompt, std::span<const ModelId> models);

std::vector<ModelId> models_named(const Study& study, std::span<const std::string> names);

}  // namespace clipjury
