#include "report/formats/writers.hpp"

#include <utility>

#include "report/formats/formats.hpp"
#include "report/picks/votes_csv.hpp"

namespace clipjury {

std::string write_report(const Scorecard& card, ReportFormat format) {
    switch (format) {
        case ReportFormat::text: return report_as_text(card);
        case ReportFormat::json: return report_as_json(card);
        case ReportFormat::csv: return card.picks ? votes_as_csv(card) : report_as_scores_csv(card);
        case ReportFormat::md: return report_as_markdown(card);
        case ReportFormat::html: return report_as_html(card);
        case ReportFormat::table:
            return card.picks ? picks_as_table_csv(card) : report_as_table_csv(card);
    }
    std::unreachable();
}

}  // namespace clipjury
