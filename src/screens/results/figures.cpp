#include "screens/results/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "report/wording/wording.hpp"
#include "ui/fitting_name.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

using ui::Align;
using ui::Face;

constexpr ui::Ink margin_ink = ui::rgb(96, 196, 140);
// The page has the whole of a larger table. ImGui's tables hold no more columns than this.
constexpr std::size_t most_table_rows = 300;
constexpr std::size_t most_table_columns = 64;

Rect take_chart_room(int height) {
    ImGui::Dummy(ui::to_imgui(Size{std::max(1, ui::room_left().width), height}));
    return ui::last_item();
}

ui::Point point_at(int x, int y) { return {static_cast<double>(x), static_cast<double>(y)}; }

// Upright lines through `plot`, with their values and the scale's name beneath it.
void draw_scale(ui::Painter& painter, Rect plot, const ChartScale& scale, std::string_view name) {
    const int line = painter.line_height(Face::tiny);
    for (const double tick : scale.ticks) {
        const int x = plot.x + nearest(scale.fraction(tick) * plot.width);
        painter.fill({x, plot.y, 1, plot.height}, ui::ink::line);
        painter.text({x - painter.px(30), plot.bottom() + painter.px(3), painter.px(60), line},
                     fmt::format("{:g}", tick), Face::tiny, ui::ink::dim, Align::centre);
    }
    painter.text({plot.x, plot.bottom() + line + painter.px(4), plot.width, line}, name, Face::tiny,
                 ui::ink::dim, Align::centre);
}

}  // namespace

ui::Ink heat_ink(double total) {
    constexpr std::array shades{
        ui::rgb(217, 122, 58),  ui::rgb(230, 156, 104), ui::rgb(241, 190, 154),
        ui::rgb(232, 210, 194), ui::rgb(204, 206, 210), ui::rgb(188, 208, 236),
        ui::rgb(150, 186, 234), ui::rgb(112, 162, 228), ui::rgb(76, 138, 222)};
    return shades.at(static_cast<std::size_t>(heat_step(total) - heat_step(lowest_score)));
}

void draw_total(ui::Painter& painter, Rect& row, double total) {
    const Rect chip = centred({painter.px(42), painter.px(20)}, ui::cut_left(row, painter.px(42)));
    painter.fill(chip, heat_ink(total), painter.px(4));
    painter.text(chip, show_score(total), Face::label, ui::ink::on_accent, Align::centre);
    ui::cut_left(row, painter.px(8));
}

void draw_table(ui::Painter& painter, const ReportSection& section) {
    const std::span columns =
        std::span(section.columns).first(std::min(section.columns.size(), most_table_columns));
    const std::size_t rows = std::min(section.rows(), most_table_rows);
    if (rows == 0 || !ImGui::BeginTable("table", static_cast<int>(columns.size()),
                                        ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_PadOuterX))
        return;
    for (const ReportColumn& column : columns) {
        int width = painter.width_of(column.heading, Face::tiny);
        for (const std::string& cell : std::span(column.cells).first(rows))
            width = std::max(width, painter.width_of(cell, Face::small));
        ImGui::TableSetupColumn(
            "", ImGuiTableColumnFlags_WidthStretch,
            static_cast<float>(std::clamp(width, painter.px(20), painter.px(480))));
    }
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (const ReportColumn& column : columns) {
        ImGui::TableNextColumn();
        ui::label(painter, column.heading, Face::tiny, ui::ink::dim,
                  column.numeric ? Align::right : Align::left);
    }
    for (std::size_t row = 0; row < rows; ++row) {
        for (const ReportColumn& column : columns) {
            ImGui::TableNextColumn();
            if (column.numeric) {
                ui::label(painter, column.cells[row], Face::small, ui::ink::text, Align::right);
            } else {
                ui::paragraph(painter, column.cells[row], Face::small, ui::ink::text);
            }
        }
    }
    ImGui::EndTable();
    if (rows < section.rows() || columns.size() < section.columns.size())
        ui::paragraph(painter, "The saved page has the rest of this table.", Face::tiny,
                      ui::ink::dim);
}

void draw_section(ui::Painter& painter, const ReportSection& section) {
    if (section.empty()) return;
    ImGui::PushID(section.title.c_str());
    ui::space(painter, 4);
    ui::heading(painter, section.title);
    ui::paragraph(painter, section.caption, Face::tiny, ui::ink::dim);
    draw_table(painter, section);
    for (const std::string& point : section.points) ui::bullet(painter, point, Face::small);
    ImGui::PopID();
}

void draw_headline(ui::Painter& painter, const Verdict& verdict, Face face) {
    ui::paragraph(painter, verdict.title, face, ui::ink::text);
    ui::paragraph(painter, verdict.detail, Face::body, ui::ink::soft);
}

void draw_distances(ui::Painter& painter, const DistanceChart& chart, double height) {
    const int rows = static_cast<int>(chart.rows.size());
    const int above = painter.px(20);
    const int below = painter.px(38);
    const int pitch = std::max(painter.px(24), (painter.px(height) - above - below) / rows);
    Rect plot = take_chart_room(above + rows * pitch + below);
    ui::cut_bottom(plot, below);
    std::vector<std::string> all_names(chart.rows.size());
    std::ranges::transform(chart.rows, all_names.begin(), &DistanceRow::name);
    const DistinctNames distinct(std::move(all_names));
    int widest = 0;
    for (const DistanceRow& row : chart.rows)
        widest = std::max(widest, painter.width_of(row.name, Face::strong));
    Rect names = ui::cut_left(plot, std::min(widest, plot.width / 3));
    ui::cut_left(plot, painter.px(16));
    Rect bounds = ui::cut_right(plot, painter.px(76));
    const auto x_of = [&](double value) {
        return plot.x + nearest(chart.scale.fraction(value) * plot.width);
    };

    const int margin = x_of(chart.margin);
    painter.fill({plot.x, plot.y, margin - plot.x, plot.height}, ui::faded(margin_ink, 0.14));
    painter.text({margin + painter.px(6), plot.y, painter.px(120), above},
                 "Margin " + show_margin(chart.margin), Face::tiny, margin_ink);
    painter.text(ui::cut_top(bounds, above), "At worst", Face::tiny, ui::ink::dim, Align::right);
    ui::cut_top(names, above);
    ui::cut_top(plot, above);
    draw_scale(painter, plot, chart.scale, "Points behind the best");
    painter.fill({margin, plot.y - above, painter.px(1), plot.height + above}, margin_ink);

    for (const DistanceRow& row : chart.rows) {
        const Rect line = ui::cut_top(names, pitch);
        const Face face = row.chosen ? Face::strong : Face::body;
        const ui::Ink ink = row.chosen ? ui::ink::accent : row.out ? ui::ink::dim : ui::ink::soft;
        const int y = line.y + pitch / 2;
        const int dot = x_of(row.behind);
        const int half = painter.px(row.at_worst ? 4 : 1);
        painter.text(line, ui::fitting_name(painter, distinct, row.name, face, line.width), face,
                     ink);
        painter.fill({dot, y - half, x_of(row.at_worst.value_or(chart.scale.high)) - dot, 2 * half},
                     ui::faded(ink, 0.45), half);
        painter.dot(point_at(dot, y), painter.px(7), ink);
        painter.text(ui::cut_top(bounds, pitch), row.bound, row.at_worst ? face : Face::tiny, ink,
                     Align::right);
    }
}

void draw_curve(ui::Painter& painter, const CurveChart& curve, double height) {
    const int line = painter.line_height(Face::tiny);
    Rect plot = take_chart_room(painter.px(height));
    painter.text(ui::cut_top(plot, painter.px(20)), curve.up, Face::tiny, ui::ink::dim);
    ui::cut_top(plot, painter.px(8));
    ui::cut_bottom(plot, line + painter.px(8));
    const Rect values = ui::cut_left(plot, painter.px(52));
    const auto x_of = [&](double across) { return plot.x + nearest(across * plot.width); };
    const auto y_of = [&](double lead) { return plot.y + nearest((1 - lead) / 2 * plot.height); };
    for (const auto& [lead, text] : curve.height_ticks) {
        painter.fill({plot.x, y_of(lead), plot.width, 1}, ui::ink::line);
        painter.text({values.x, y_of(lead) - line / 2, values.width - painter.px(8), line}, text,
                     Face::tiny, ui::ink::dim, Align::right);
    }
    for (const auto& [across, text] : curve.ticks) {
        painter.text(
            {x_of(across) - painter.px(80), plot.bottom() + painter.px(5), painter.px(160), line},
            text, Face::tiny, ui::ink::dim, Align::centre);
    }
    const auto place_of = [&](const CurvePoint& point) {
        return point_at(x_of(point.across), y_of(point.height));
    };
    for (const CurvePoint& point : curve.points) {
        painter.fill({x_of(point.across) - painter.px(3), y_of(point.high), painter.px(6),
                      y_of(point.low) - y_of(point.high)},
                     ui::ink::hover);
    }
    for (const CurvePoint& point : curve.points) {
        if (point.follows)
            painter.line(place_of(curve.points[*point.follows]), place_of(point), ui::ink::dim,
                         painter.px(1.5));
    }
    for (const CurvePoint& point : curve.points) {
        const ui::Ink ink = point.chosen ? ui::ink::accent : ui::ink::soft;
        painter.dot(place_of(point), painter.px(point.chosen ? 7 : 5), ink);
        if (!point.labelled) continue;
        painter.text({x_of(point.across) - painter.px(70), y_of(point.high) - line - painter.px(7),
                      painter.px(140), line},
                     point.name, Face::tiny, ink, Align::centre);
    }
}

void draw_prices(ui::Painter& painter, const PriceChart& chart, double height) {
    const int line = painter.line_height(Face::small);
    Rect plot = take_chart_room(painter.px(height));
    painter.text(ui::cut_top(plot, painter.px(20)), chart.up, Face::tiny, ui::ink::dim);
    ui::cut_top(plot, painter.px(6));
    ui::cut_bottom(plot, painter.px(38));
    ui::cut_right(plot, painter.px(12));
    const Rect values = ui::cut_left(plot, painter.px(40));
    draw_scale(painter, plot, chart.x, chart.across);
    for (const double tick : chart.y.ticks) {
        const int y = plot.bottom() - nearest(chart.y.fraction(tick) * plot.height);
        painter.fill({plot.x, y, plot.width, 1}, ui::ink::line);
        painter.text({values.x, y - line / 2, values.width - painter.px(8), line},
                     fmt::format("{:g}", tick), Face::tiny, ui::ink::dim, Align::right);
    }

    std::vector<ChartDot> dots;
    dots.reserve(chart.points.size());
    for (const PricedPoint& point : chart.points) {
        const int width = std::min(painter.width_of(point.label, Face::small), plot.width / 2);
        dots.push_back({chart.x.fraction(point.price) * plot.width,
                        (1 - chart.y.fraction(point.quality)) * plot.height, width + 1.0});
    }
    const ui::Point room = point_at(plot.width, plot.height);
    const std::vector<LabelPlace> places =
        place_labels(dots, {room.x, room.y, static_cast<double>(line)});
    for (std::size_t i = 0; i < dots.size(); ++i) {
        const ui::Ink ink = chart.points[i].highlighted ? ui::ink::accent : ui::ink::soft;
        const ui::Point dot{plot.x + dots[i].x, plot.y + dots[i].y};
        painter.dot(dot, painter.px(6), ink);
        if (!places[i].shown) continue;
        const Rect words{plot.x + nearest(places[i].x - dots[i].label_width / 2),
                         plot.y + nearest(places[i].y) - line / 2, nearest(dots[i].label_width),
                         line};
        painter.text(words, chart.points[i].label, Face::small, ink);
        if (!places[i].far) continue;
        painter.line(dot,
                     point_at(std::clamp(nearest(dot.x), words.x, words.right()),
                              std::clamp(nearest(dot.y), words.y, words.bottom())),
                     ui::faded(ink, 0.5), 1);
    }
}

void KeyScroll::handle(ui::Command command) {
    if (command == ui::Command::select_up) pages_ -= 0.125F;
    if (command == ui::Command::select_down) pages_ += 0.125F;
    if (command == ui::Command::page_up) pages_ -= 0.85F;
    if (command == ui::Command::page_down) pages_ += 0.85F;
}

void KeyScroll::apply() {
    if (pages_ != 0)
        ImGui::SetScrollY(ImGui::GetScrollY() +
                          std::exchange(pages_, 0) * ImGui::GetWindowHeight());
}

}  // namespace clipjury
