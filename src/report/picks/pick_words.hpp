// A result of picks in words and tables. It claims only what the bounds show.
#pragma once

#include <string>
#include <vector>

#include "report/wording/sections.hpp"

namespace clipjury {

// The title and the detail.
Verdict word_pick_headline(const Scorecard& card);
// What a reader must know next, most pressing first.
std::vector<std::string> word_pick_points(const Scorecard& card);

std::string pick_subtitle(const Scorecard& card);
ReportSection picks_section(const Scorecard& card);
ReportSection pick_method_section(const Scorecard& card);
ReportSection pickers_section(const Scorecard& card);

// For before the first pick: what a study of this size can prove.
std::string what_cases_can_prove(std::size_t cases, std::size_t models, bool has_baseline,
                                 double margin);

}  // namespace clipjury
