// After a close call: more prompts, for the contenders only. They go on as a race.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/scorecard.hpp"
#include "study/study.hpp"

namespace clipjury {

struct Runoff {
    std::vector<std::string> contenders;  // As people read them.
    std::vector<ModelResult> ruled_out;
    std::optional<int> more_prompts;
    std::vector<std::string> first_look;  // The prompts of the result; none if a race has them.
};

// Throws Error if there is a winner, a race has decided, or there is no ranking to go by.
Runoff plan_runoff(const Scorecard& card);

// Marks those who are ruled out as withdrawn, and records that any further prompt is a run-off's.
void withdraw_ruled_out(const StudyPaths& paths, const Runoff& runoff);

// Who is or would be withdrawn, and what to do next. It names no command.
std::string describe_runoff(const Runoff& runoff, bool started);

}  // namespace clipjury
