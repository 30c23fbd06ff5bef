// The plan before scoring: what the raters' time allows, and how best to spend it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "record/snapshot.hpp"

namespace clipjury {

// Below about this many prompts a fixed study decides more often than a race.
inline constexpr int fewest_prompts_to_race = 20;
// The spread of paired differences that the estimates assume, in points.
inline constexpr double typical_spread = 0.45;

struct PlannedShare {
    std::string rater;
    int minutes = 0;     // That they have; 0 if it is not known.
    int prompts = 0;     // In their share.
    double seconds = 0;  // For all of it. A race usually stops sooner.
};

struct PlanEstimate {
    double seconds_per_prompt = 0;
    bool pace_learnt = false;  // From the scores in the study; else it is a typical one.
    std::vector<PlannedShare> shares;
    int reachable_prompts = 0;  // That the raters' minutes allow, of the study's.
    // The lead that would show a winner four times in five. None with too few prompts.
    std::optional<double> gap;

    bool suggests_race = false;
    int suggested_round = 0;  // As ScoringOptions::round.

    // In a producer's words.
    std::string why;                     // The reason for suggesting a race or a fixed study.
    std::vector<std::string> sentences;  // What the plan as it stands can do.
};

// For the study's plan as it stands. It reads no file. A prompt with no clips yet is taken to be as
// long as the others, or to have three seeds from each model if none has any.
PlanEstimate estimate_plan(const Snapshot& snapshot);

// Adds a rater to those who share the prompts. Throws Error for one who is listed already, or whose
// name cannot be a rater's.
void add_sharing_rater(StudyPlan& plan, const std::string& name, int minutes);

// The others take over what they have not begun, and hand-overs from them end.
void remove_sharing_rater(StudyPlan& plan, const std::string& name);

}  // namespace clipjury
