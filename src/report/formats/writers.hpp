// A scorecard as the bytes of a file. Names, prompts and notes stay text in every format.
#pragma once

#include <string>

#include "report/scorecard.hpp"

namespace clipjury {

enum class ReportFormat {
    text,
    json,
    csv,  // The scores or the votes, as their readers take them back.
    md,
    html,   // One page that loads nothing.
    table,  // The scorecard as CSV, one row for each model.
};

std::string write_report(const Scorecard& card, ReportFormat format);

}  // namespace clipjury
