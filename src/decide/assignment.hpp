// What one rater has to score now: their share of the prompts, for the models still in the race, as
// far as the next checkpoint. Nothing here holds a model's name, so a blind rater may see it all.
#pragma once

#include <span>
#include <string>

#include "record/records.hpp"

namespace clipjury {

struct Assignment {
    // The study's design, in which only this rater's items are active: those that they have scored,
    // and those to score now. With no race and no shares it is the study's own.
    Design design;
    std::string fingerprint;  // Changes whenever `design` does. For SessionSetup.
    int models_out = 0;
    bool decided = false;  // Then nothing is left to score, for anyone.
    // Where this rater has nothing to score in a race, the reason, as a sentence. Else empty.
    std::string idle;
};

struct AssignmentRequest {
    bool whole_share = false;  // Also what lies beyond the next checkpoint.
    bool read_only = false;    // A checkpoint that is due is worked out, and not recorded.
};

// `records` are those of every rater that can be read, this one included if they have begun.
// It takes the checkpoints that are due, so ask again whenever the rater runs out of trials.
// Throws Error if a setting that the race has locked was changed. Any thread.
Assignment assign_work(const Study& study, const Roster& roster,
                       std::span<const RaterRecord> records, const std::string& rater,
                       const AssignmentRequest& request = {});

// What to tell a blind rater whose assignment has gone from one to the other. Empty if nothing.
std::string race_notice(const Assignment& before, const Assignment& now);

}  // namespace clipjury
