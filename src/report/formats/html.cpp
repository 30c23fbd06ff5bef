// Fills the templates in assets/report. Mustache escapes every value; the templates have no
// unescaped tag. A name that an object lacks is looked up in the enclosing ones, so every object
// sets all of its names, to false where there is nothing to show.
#include <fmt/core.h>

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <functional>
#include <kainjow/mustache.hpp>
#include <stdexcept>
#include <tuple>

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "report/formats/charts.hpp"
#include "report/formats/formats.hpp"
#include "report/wording/sections.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

using PageValue = kainjow::mustache::data;
using PageObject = kainjow::mustache::object;
using PageList = kainjow::mustache::list;

PageValue page_text(std::string_view text) {
    return text.empty() ? PageValue(false) : PageValue(printable(text));
}

PageValue page_number(double value) { return fmt::format("{:.1f}", value); }

template <typename Row, typename Convert>
PageList page_list(const std::vector<Row>& rows, Convert convert) {
    PageList list;
    for (const Row& row : rows) list.emplace_back(convert(row));
    return list;
}

// What the page adds to one cell of a section's table.
struct CellLook {
    std::string style;   // A class of the style sheet.
    std::string detail;  // Small print under the text.
};

template <typename Look>
PageValue section_value(const ReportSection& section, Look look) {
    if (section.empty()) return false;
    PageList rows;
    for (std::size_t row = 0; row < section.rows(); ++row) {
        PageList cells;
        for (std::size_t column = 0; column < section.columns.size(); ++column) {
            const std::string& text = section.columns[column].cells[row];
            const CellLook extra = look(row, column);
            cells.emplace_back(PageObject{{"text", page_text(text == no_value ? "–" : text)},
                                          {"numeric", section.columns[column].numeric},
                                          {"style", extra.style},
                                          {"detail", page_text(extra.detail)}});
        }
        rows.emplace_back(PageObject{{"cells", cells}});
    }
    const auto heading = [](const ReportColumn& column) {
        return PageObject{{"text", page_text(column.heading)}, {"numeric", column.numeric}};
    };
    return PageObject{{"heading", page_text(section.title)},
                      {"caption", page_text(section.caption)},
                      {"has_table", !rows.empty()},
                      {"columns", page_list(section.columns, heading)},
                      {"rows", rows},
                      {"has_points", !section.points.empty()},
                      {"points", page_list(section.points, page_text)}};
}

PageValue section_value(const ReportSection& section) {
    return section_value(section, [](std::size_t, std::size_t) { return CellLook{}; });
}

bool in_contention(const Scorecard& card, const std::string& model) {
    return std::ranges::count(card.contenders, model) > 0;
}

PageValue totals_value(const Scorecard& card) {
    return section_value(totals_section(card), [&](std::size_t row, std::size_t) {
        return CellLook{.style = card.models[row].rank == 1 ? "leader" : ""};
    });
}

// The shades are fixed to the scale, so that a colour means the same in every report.
PageValue heat_map_value(const Scorecard& card) {
    return section_value(prompts_section(card), [&](std::size_t row, std::size_t column) {
        if (column == 0) return CellLook{.detail = card.prompts[row].text};
        const double total = card.models[column - 1].prompt_totals[row];
        return CellLook{.style = fmt::format("heat h{:.0f}", total * 2)};
    });
}

PageValue controls_value(const Scorecard& card) {
    return section_value(controls_section(card), [&](std::size_t row, std::size_t column) {
        return CellLook{.style = column != 1 ? "" : card.controls[row].held ? "held" : "not-held"};
    });
}

PageList tick_values(const ChartScale& scale, double start, double length) {
    return page_list(scale.ticks, [&](double tick) {
        return PageObject{{"at", page_number(start + scale.fraction(tick) * length)},
                          {"text", fmt::format("{:g}", tick)}};
    });
}

PageValue intervals_value(const Scorecard& card) {
    if (!card.ranked()) return false;
    const auto reach = [](const ModelResult& model) {
        return model.interval.value_or(ScoreInterval{*model.shared_score, *model.shared_score});
    };
    double low = highest_score - 1;
    for (const ModelResult& model : card.models) low = std::min(low, reach(model).low - 0.1);
    const ChartScale scale = scale_covering(std::max<double>(low, lowest_score), highest_score);
    const auto bar = [&](const ModelResult& model) {
        const double from = scale.fraction(reach(model).low) * 100;
        return PageObject{{"name", page_text(model.name)},
                          {"contender", in_contention(card, model.name)},
                          {"score", show_score(model.shared_score)},
                          {"dot", page_number(scale.fraction(*model.shared_score) * 100)},
                          {"from", page_number(from)},
                          {"length", page_number(scale.fraction(reach(model).high) * 100 - from)}};
    };
    return PageObject{{"ticks", tick_values(scale, 0, 100)}, {"bars", page_list(card.models, bar)}};
}

struct PricedPoint {
    std::string label;
    double price = 0;
    double quality = 0;
    bool highlighted = false;
};

// The frame is the one drawn in assets/report/scatter.html.
PageValue scatter_value(std::vector<PricedPoint> points, const std::string& across,
                        const std::string& up) {
    constexpr double left = 64;
    constexpr double width = 676;
    constexpr double bottom = 236;
    constexpr double height = 220;
    if (points.empty()) return false;
    // Highlighted points come first, so that they are the first to get a label.
    std::ranges::sort(points, std::greater{},
                      [](const auto& p) { return std::tie(p.highlighted, p.quality, p.label); });
    const auto [worst, best] = std::ranges::minmax(points, {}, &PricedPoint::quality);
    const double margin =
        std::max((best.quality - worst.quality) * 0.1, std::abs(best.quality) * 0.01);
    const ChartScale x =
        scale_covering(0, std::ranges::max(points, {}, &PricedPoint::price).price * 1.05);
    const ChartScale y = scale_covering(worst.quality - margin, best.quality + margin);

    std::vector<ChartDot> dots;
    dots.reserve(points.size());
    for (const PricedPoint& point : points) {
        dots.push_back({point.label, x.fraction(point.price) * width,
                        bottom - y.fraction(point.quality) * height});
    }
    const std::vector<LabelPlace> places = place_labels(dots, width);
    PageList drawn;
    for (std::size_t i = 0; i < dots.size(); ++i) {
        drawn.emplace_back(PageObject{{"name", page_text(dots[i].label)},
                                      {"highlighted", points[i].highlighted},
                                      {"x", page_number(left + dots[i].x)},
                                      {"y", page_number(dots[i].y)},
                                      {"labelled", places[i].shown},
                                      {"label_x", page_number(left + places[i].x)},
                                      {"label_y", page_number(places[i].y)}});
    }
    return PageObject{{"across", across},
                      {"up", up},
                      {"x_ticks", tick_values(x, left, width)},
                      {"y_ticks", tick_values(y, bottom, -height)},
                      {"dots", drawn}};
}

PageValue cost_plot_value(const Scorecard& card) {
    std::vector<PricedPoint> points;
    for (const ModelResult& model : card.models) {
        if (!model.cost_per_usable_clip || !model.shared_score) continue;
        points.push_back({model.name, *model.cost_per_usable_clip, *model.shared_score,
                          in_contention(card, model.name)});
    }
    return scatter_value(std::move(points), "Cost per usable clip", "Score");
}

PageValue board_value(const BoardResult& board) {
    std::vector<PricedPoint> points;
    for (const BoardRow& row : board.rows) {
        if (row.price) points.push_back({row.model, *row.price, row.rating, !row.our_name.empty()});
    }
    return PageObject{{"listing", section_value(board_section(board))},
                      {"plot", scatter_value(std::move(points), "Price", "Rating")}};
}

std::string in_base64(const std::string& bytes) {
    namespace iterators = boost::archive::iterators;
    using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
    std::string text(Encoder(bytes.data()), Encoder(bytes.data() + bytes.size()));
    text.append((3 - bytes.size() % 3) % 3, '=');
    return text;
}

PageValue mark_value(const MarkedFrame& mark) {
    return PageObject{{"jpeg", page_text(in_base64(mark.jpeg))},
                      {"model", page_text(mark.subject.model)},
                      {"prompt", page_text(mark.subject.prompt)},
                      {"seed", page_text(mark.subject.seed)},
                      {"frame", std::to_string(mark.frame)},
                      {"rater", page_text(mark.rater)},
                      {"note", page_text(mark.note)}};
}

PageValue anchors_value(const ScorecardAxis& axis) {
    const std::vector anchors(axis.axis.anchors.begin(), axis.axis.anchors.end());
    return PageObject{{"name", page_text(axis.axis.name)},
                      {"question", page_text(axis.axis.question)},
                      {"anchors", page_list(anchors, page_text)}};
}

std::string page_part(std::string_view name) {
    return std::string(embedded(fmt::format("assets/report/{}", name)));
}

}  // namespace

std::string report_as_html(const Scorecard& card) {
    const PageList details{
        section_value(weights_section(card)), section_value(against_section(card)),
        section_value(agreement_section(card)), section_value(raters_section(card)),
        section_value(disagreements_section(card))};
    const PageObject page{{"style_sheet", page_part("page.css")},
                          {"section", page_part("section.html")},
                          {"scatter", page_part("scatter.html")},
                          {"title", page_text(card.title.empty() ? "Scorecard" : card.title)},
                          {"subtitle", page_text(report_subtitle(card))},
                          {"labels", page_list(card.labels, page_text)},
                          {"what_if", card.what_if},
                          {"synthetic", card.synthetic},
                          {"headline", page_text(card.verdict.headline)},
                          {"sentences", page_list(card.verdict.sentences, page_text)},
                          {"totals", totals_value(card)},
                          {"axes", section_value(axes_section(card))},
                          {"intervals", intervals_value(card)},
                          {"notes", section_value(notes_section(card))},
                          {"pairs", section_value(pairs_section(card))},
                          {"heat_map", heat_map_value(card)},
                          {"cost_plot", cost_plot_value(card)},
                          {"details", details},
                          {"has_marks", !card.marks.empty()},
                          {"marks", page_list(card.marks, mark_value)},
                          {"controls", controls_value(card)},
                          {"boards", page_list(card.boards, board_value)},
                          {"rubric", page_list(card.axes, anchors_value)}};
    kainjow::mustache::mustache layout(page_part("page.html"));
    std::string html = layout.render(page);
    if (!layout.is_valid()) throw std::logic_error(layout.error_message());
    return html;
}

}  // namespace clipjury
