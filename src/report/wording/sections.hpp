// The parts of a report as headings, tables and sentences. The text, Markdown and HTML writers lay
// out the same parts, so they cannot come to say different things. Nothing here is escaped yet.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/scorecard.hpp"

namespace clipjury {

struct ReportColumn {
    std::string heading;
    bool numeric = false;
    std::vector<std::string> cells;
};

struct ReportSection {
    std::string title;
    std::string caption;
    std::vector<ReportColumn> columns;
    std::vector<std::string> points;  // A list of sentences below the table.

    [[nodiscard]] std::size_t rows() const { return columns.empty() ? 0 : columns[0].cells.size(); }
    [[nodiscard]] bool empty() const { return rows() == 0 && points.empty(); }
};

// Each is empty where the scorecard has nothing to say on its subject.
ReportSection totals_section(const Scorecard& card);
ReportSection folded_section(const Scorecard& card);
ReportSection axes_section(const Scorecard& card);
ReportSection cost_section(const Scorecard& card);
ReportSection notes_section(const Scorecard& card);
ReportSection pairs_section(const Scorecard& card);
ReportSection prompts_section(const Scorecard& card);
ReportSection weights_section(const Scorecard& card);
ReportSection agreement_section(const Scorecard& card);
ReportSection raters_section(const Scorecard& card);
ReportSection disagreements_section(const Scorecard& card);
ReportSection faults_section(const Scorecard& card);
ReportSection marks_section(const Scorecard& card);
ReportSection controls_section(const Scorecard& card);
ReportSection against_section(const Scorecard& card);
ReportSection board_section(const BoardResult& board, const Scorecard& card = {});

// Those that are not empty, in reading order.
std::vector<ReportSection> report_sections(const Scorecard& card);

// "Rubric: standard. 3 models, 8 prompts, 2 raters."
std::string report_subtitle(const Scorecard& card);

}  // namespace clipjury
