// The trend as a table, which also gives its charts their title and caption.
#pragma once

#include <string>

#include "report/wording/sections.hpp"

namespace clipjury {

// A row for each model, and a column for each study. Empty without a trend.
ReportSection trend_section(const Scorecard& card);

// The same to stand beneath the chart, which has the title and the caption.
ReportSection trend_table(const Scorecard& card);

// "May 2026". Empty where that is not known.
std::string month_of(const TrendStudy& study);

}  // namespace clipjury
