#include "report/formats/writers.hpp"

#include <utility>

#include "report/formats/formats.hpp"

namespace clipjury {

std::string write_report(const Scorecard& card, ReportFormat format) {
    switch (format) {
        case ReportFormat::text: return report_as_text(card);
        case ReportFormat::json: return report_as_json(card);
        case ReportFormat::csv: return report_as_scores_csv(card);
        case ReportFormat::md: return report_as_markdown(card);
        case ReportFormat::html: return report_as_html(card);
        case ReportFormat::table: return report_as_table_csv(card);
    }
    std::unreachable();
}

}  // namespace clipjury
