// After "too close to call": more prompts, for the contenders only.
#pragma once

#include <string>
#include <vector>

#include "report/scorecard.hpp"
#include "study/study.hpp"

namespace clipjury {

struct Runoff {
    std::vector<std::string> contenders;
    std::vector<std::string> ruled_out;
    std::optional<int> more_prompts;
};

// Throws Error if there is a winner, or no ranking to go by.
Runoff plan_runoff(const Scorecard& card);

// Marks those who are ruled out as withdrawn in study.toml.
void withdraw_ruled_out(const StudyPaths& paths, const Runoff& runoff);

// Who is or would be withdrawn, and what to do next.
std::string describe_runoff(const Runoff& runoff, bool started);

}  // namespace clipjury
