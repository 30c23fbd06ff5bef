// The words of a study that asks about a baseline: "switch or stay?", or "did the change hurt?".
#pragma once

#include "report/wording/sections.hpp"

namespace clipjury {

// The verdict's title and detail. The card must have a baseline and gates.
Verdict baseline_headline(const Scorecard& card);

ReportSection gates_section(const Scorecard& card);

// "pass", "fail" or "open".
std::string_view name_of(Gate gate);

}  // namespace clipjury
