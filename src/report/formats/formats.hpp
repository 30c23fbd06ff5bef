// One function for each ReportFormat. Callers outside this layer use write_report.
#pragma once

#include <string>

#include "report/scorecard.hpp"

namespace clipjury {

std::string report_as_text(const Scorecard& card);
std::string report_as_markdown(const Scorecard& card);
std::string report_as_json(const Scorecard& card);
std::string report_as_scores_csv(const Scorecard& card);
std::string report_as_table_csv(const Scorecard& card);
std::string report_as_html(const Scorecard& card);

// Only the baseline, the gates and the headline.
std::string gates_as_json(const Scorecard& card);

}  // namespace clipjury
