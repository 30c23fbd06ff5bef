#include "report/formats/html/page.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>
#include <functional>
#include <stdexcept>

#include "core/embedded.hpp"
#include "report/formats/formats.hpp"
#include "report/formats/html/values.hpp"
#include "report/review/evidence_words.hpp"
#include "report/review/leaders.hpp"
#include "report/wording/baseline.hpp"
#include "report/wording/sections.hpp"
#include "report/wording/trend_section.hpp"
#include "report/wording/wording.hpp"

namespace clipjury::html {
namespace {

// What the page adds to one cell of a section's table.
struct CellLook {
    std::string style;   // A class of the style sheet.
    std::string detail;  // Small print under the text.
};

template <typename Look>
Value section_value(const ReportSection& section, Look look) {
    if (section.empty()) return false;
    List rows;
    for (std::size_t row = 0; row < section.rows(); ++row) {
        List cells;
        for (std::size_t column = 0; column < section.columns.size(); ++column) {
            const std::string& cell = section.columns[column].cells[row];
            const CellLook extra = look(row, column);
            cells.emplace_back(Object{{"text", text(cell == no_value ? "–" : cell)},
                                      {"numeric", section.columns[column].numeric},
                                      {"column", text(section.columns[column].heading)},
                                      {"style", extra.style},
                                      {"detail", text(extra.detail)}});
        }
        rows.emplace_back(Object{{"cells", cells}});
    }
    const auto heading = [](const ReportColumn& column) {
        return Object{{"text", text(column.heading)}, {"numeric", column.numeric}};
    };
    return Object{{"heading", text(section.title)},
                  {"caption", text(section.caption)},
                  {"has_table", !rows.empty()},
                  {"columns", list(section.columns, heading)},
                  {"rows", rows},
                  {"has_points", !section.points.empty()},
                  {"points", list(section.points, text)}};
}

Value plain_section_value(const ReportSection& section) {
    return section_value(section, [](std::size_t, std::size_t) { return CellLook{}; });
}

Value totals_value(const Scorecard& card) {
    return section_value(totals_section(card), [&](std::size_t row, std::size_t) {
        return CellLook{.style = card.choice && row == chosen_model(card) ? "chosen" : ""};
    });
}

CellLook heat_look(std::optional<double> total) {
    return {.style = total ? fmt::format("heat h{}", heat_step(*total)) : "heat"};
}

Value heat_map_value(const Scorecard& card) {
    return section_value(prompts_section(card), [&](std::size_t row, std::size_t column) {
        if (column == 0) return CellLook{.detail = card.prompts[row].text};
        return heat_look(total_on(card.models[column - 1], row));
    });
}

// The models are the last columns.
Value axes_value(const Scorecard& card) {
    const ReportSection section = axes_section(card);
    return section_value(section, [&](std::size_t row, std::size_t column) {
        const std::size_t from_end = section.columns.size() - column;
        if (card.raters.empty() || from_end > card.models.size()) return CellLook{};
        return heat_look(card.models[card.models.size() - from_end].axis_means[row]);
    });
}

List section_values(std::vector<ReportSection> sections) {
    std::erase_if(sections, std::mem_fn(&ReportSection::empty));
    return list(sections, plain_section_value);
}

Value board_value(const Scorecard& card, const BoardResult& board) {
    return Object{{"listing", plain_section_value(board_section(board, card))},
                  {"plot", scatter_value(board_chart(board))}};
}

Value anchors_value(const ScorecardAxis& axis) {
    return Object{{"name", text(axis.axis.name)},
                  {"question", text(axis.axis.question)},
                  {"anchors", list(axis.axis.anchors, text)}};
}

std::string today() {
    const std::time_t now = std::time(nullptr);
    const std::tm day = *std::localtime(&now);
    return fmt::format("{} {:%B %Y}", day.tm_mday, day);
}

void add_decision(const Scorecard& card, Object& page) {
    page.insert({{"title", text(card.title.empty() ? "Scorecard" : card.title)},
                 {"date", today()},
                 {"subtitle", text(report_subtitle(card))},
                 {"labels", list(card.labels, text)},
                 {"what_if", card.what_if},
                 {"synthetic", card.synthetic},
                 {"headline", text(card.verdict.title)},
                 {"lead", text(card.verdict.detail)},
                 {"has_reasons", !card.verdict.points.empty()},
                 {"reasons", list(card.verdict.points, text)},
                 {"conclusion", text(card.conclusion)},
                 {"gates", plain_section_value(gates_section(card))},
                 {"trend", plain_section_value(trend_table(card))},
                 {"totals", totals_value(card)},
                 {"curves", list(curves_of(card), curve_value)}});
}

void add_scores(const Scorecard& card, Object& page) {
    page.insert({{"distances", distance_value(distance_chart(card))},
                 {"costs", scatter_value(cost_chart(card))},
                 {"costs_heading", cost_chart_title},
                 {"costs_caption", text(cost_chart_caption(card))},
                 {"axes", axes_value(card)},
                 {"heat_map", heat_map_value(card)},
                 {"has_rubric", true},
                 {"rubric", list(card.axes, anchors_value)}});
}

void add_evidence(const Scorecard& card, const std::optional<PageMedia>& media, Object& page) {
    const List comparisons = comparison_values(card, media);
    const List models = model_values(card, media);
    page.insert({{"with_media", media.has_value()},
                 {"has_comparisons", !comparisons.empty()},
                 {"comparisons", comparisons},
                 {"tags", plain_section_value(tags_section(card))},
                 {"has_models", !models.empty()},
                 {"models", models},
                 {"against", plain_section_value(against_section(card))},
                 {"boards",
                  list(card.boards, [&](const auto& board) { return board_value(card, board); })}});
}

void add_folded_parts(const Scorecard& card, Object& page) {
    const List agreement = section_values(agreement_sections(card));
    page.insert({{"folded", plain_section_value(folded_section(card))},
                 {"method", section_values(method_sections(card))},
                 {"has_agreement", !agreement.empty()},
                 {"agreement", agreement},
                 {"notes", plain_section_value(notes_section(card))}});
}

std::string asset(std::string_view name) {
    return std::string(embedded(fmt::format("assets/report/{}", name)));
}

}  // namespace
}  // namespace clipjury::html

namespace clipjury {

std::string write_page(const Scorecard& card, const std::optional<PageMedia>& media) {
    html::Object page{{"style_sheet", html::asset("page.css")}};
    for (const char* part :
         {"table", "distances", "scatter", "curve", "comparison", "model", "still", "video"}) {
        page[fmt::format("{}_part", part)] = html::asset(fmt::format("{}.html", part));
    }
    html::add_decision(card, page);
    if (!card.picks) {
        html::add_scores(card, page);
        html::add_evidence(card, media, page);
    }
    html::add_folded_parts(card, page);
    kainjow::mustache::mustache layout(html::asset("page.html"));
    std::string written = layout.render(page);
    if (!layout.is_valid()) throw std::logic_error(layout.error_message());
    return written;
}

std::string report_as_html(const Scorecard& card) { return write_page(card, std::nullopt); }

}  // namespace clipjury
