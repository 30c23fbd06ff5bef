#include "report/wording/trend_section.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

#include "core/text.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {

std::string month_of(const TrendStudy& study) {
    const auto time = static_cast<std::time_t>(study.began);
    const std::tm* day = study.began > 0 ? std::gmtime(&time) : nullptr;
    return day != nullptr ? fmt::format("{:%b %Y}", *day) : "";
}

ReportSection trend_section(const Scorecard& card) {
    if (!card.trend) return {};
    const Trend& trend = *card.trend;
    ReportSection section{.title = "From study to study", .points = trend.notes};
    if (trend.lines.empty()) return section;
    section.caption = fmt::format(
        "Each model's score and its 95% interval, on the {} and the axes that all of these studies "
        "share. This only describes: a change may come from luck or from the raters.",
        counted(trend.prompts.size(), "prompt"));
    section.columns.push_back({"Model"});
    for (const TrendStudy& study : trend.studies) {
        section.columns.push_back(
            {study.title, true, std::vector<std::string>(trend.lines.size(), no_value)});
    }
    for (std::size_t row = 0; const TrendLine& line : trend.lines) {
        section.columns.front().cells.push_back(line.display_name);
        for (const TrendPoint& point : line.points) {
            std::string& cell = section.columns[point.study + 1].cells[row];
            cell = show_score(point.score);
            if (!point.interval) continue;
            cell += fmt::format(" ({} to {})",
                                show_score(std::max<double>(point.interval->low, lowest_score)),
                                show_score(std::min<double>(point.interval->high, highest_score)));
        }
        ++row;
    }
    return section;
}

ReportSection trend_table(const Scorecard& card) {
    ReportSection section = trend_section(card);
    return {.columns = std::move(section.columns), .points = std::move(section.points)};
}

}  // namespace clipjury
