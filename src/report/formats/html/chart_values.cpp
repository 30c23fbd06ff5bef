#include <algorithm>

#include "report/formats/html/values.hpp"
#include "report/wording/wording.hpp"

namespace clipjury::html {
namespace {

// The frame that assets/report/scatter.html draws, in its own units.
constexpr double plot_left = 52;
constexpr double plot_top = 10;
constexpr PlotRoom plot_room{.width = 368, .height = 160, .line_height = 15};

List tick_values(const ChartScale& scale, double start, double length) {
    return list(scale.ticks, [&](double tick) {
        return Object{{"at", number(start + scale.fraction(tick) * length)},
                      {"text", fmt::format("{:g}", tick)}};
    });
}

std::string shortened(const std::string& label) {
    constexpr std::size_t longest = 28;
    const std::u32string letters = to_code_points(printable_line(label));
    return letters.size() > longest ? to_utf8(letters.substr(0, longest - 1)) + "…"
                                    : to_utf8(letters);
}

// The reader's font is not known, so the template stretches or squeezes the label to this width.
double label_width(const std::string& label) {
    constexpr double type_size = 12;
    double ems = 0;
    for (const char32_t letter : to_code_points(label)) {
        const auto among = [&](std::u32string_view set) { return set.contains(letter); };
        ems += among(U" .,:'()!Ifijlrt1")         ? 0.33
               : among(U"mwMW…")                  ? 0.9
               : letter >= U'A' && letter <= U'Z' ? 0.68
               : letter < U'\x80'
                   ? 0.58
                   : 0.56 * static_cast<double>(display_width(to_utf8({&letter, 1})));
    }
    return ems * type_size;
}

}  // namespace

Value distance_value(const std::optional<DistanceChart>& chart) {
    if (!chart) return false;
    const auto percent = [&](double value) { return chart->scale.fraction(value) * 100; };
    const auto row_value = [&](const DistanceRow& row) {
        const double end = percent(row.at_worst.value_or(chart->scale.high));
        return Object{{"name", text(row.name)},
                      {"chosen", row.chosen},
                      {"out", row.out},
                      {"behind", show_score(row.behind)},
                      {"bounded", row.at_worst.has_value()},
                      {"bound", row.bound},
                      {"dot", number(percent(row.behind))},
                      {"length", number(std::max(0.0, end - percent(row.behind)))}};
    };
    return Object{{"heading", DistanceChart::title},
                  {"caption", DistanceChart::caption},
                  {"margin", show_margin(chart->margin)},
                  {"margin_at", number(percent(chart->margin))},
                  {"ticks", tick_values(chart->scale, 0, 100)},
                  {"rows", list(chart->rows, row_value)}};
}

Value curve_value(const CurveChart& curve) {
    // In the units of assets/report/curve.html.
    const auto x_of = [](double across) { return number(plot_left + across * 660); };
    const auto y_of = [](double lead) { return number(114 - lead * 90); };
    const auto dot = [&](const CurvePoint& point) {
        const CurvePoint& before = point.follows ? curve.points[*point.follows] : point;
        return Object{{"name", text(point.name)},
                      {"highlighted", point.chosen},
                      {"label", text(point.labelled ? shortened(point.name) : "")},
                      {"x", x_of(point.across)},
                      {"y", y_of(point.height)},
                      {"low", y_of(point.low)},
                      {"high", y_of(point.high)},
                      {"joined", point.follows.has_value()},
                      {"join_x", x_of(before.across)},
                      {"join_y", y_of(before.height)}};
    };
    const auto x_tick = [&](const CurveTick& tick) {
        return Object{{"at", x_of(tick.at)}, {"text", text(tick.text)}};
    };
    const auto y_tick = [&](const CurveTick& tick) {
        return Object{{"at", y_of(tick.at)}, {"text", text(tick.text)}};
    };
    return Object{
        {"heading", text(curve.title)},         {"caption", text(curve.caption)},
        {"across", text(curve.setting)},        {"up", text(curve.up)},
        {"x_ticks", list(curve.ticks, x_tick)}, {"y_ticks", list(curve.height_ticks, y_tick)},
        {"dots", list(curve.points, dot)}};
}

Value scatter_value(const std::optional<PriceChart>& chart) {
    if (!chart) return false;
    std::vector<ChartDot> dots;
    for (const PricedPoint& point : chart->points) {
        dots.push_back({chart->x.fraction(point.price) * plot_room.width,
                        (1 - chart->y.fraction(point.quality)) * plot_room.height,
                        label_width(shortened(point.label))});
    }
    const std::vector<LabelPlace> places = place_labels(dots, plot_room);
    List drawn;
    for (std::size_t i = 0; i < dots.size(); ++i) {
        const auto [x, y, width] = dots[i];
        const LabelPlace& place = places[i];
        const double half_line = plot_room.line_height / 2;
        drawn.emplace_back(Object{
            {"name", text(chart->points[i].label)},
            {"highlighted", chart->points[i].highlighted},
            {"x", number(plot_left + x)},
            {"y", number(plot_top + y)},
            {"label", text(place.shown ? shortened(chart->points[i].label) : "")},
            {"label_x", number(plot_left + place.x - width / 2)},
            {"label_y", number(plot_top + place.y)},
            {"label_width", number(width)},
            {"joined", place.far},
            {"join_x", number(plot_left + std::clamp(x, place.x - width / 2, place.x + width / 2))},
            {"join_y",
             number(plot_top + std::clamp(y, place.y - half_line, place.y + half_line))}});
    }
    return Object{
        {"across", text(chart->across)},
        {"up", text(chart->up)},
        {"x_ticks", tick_values(chart->x, plot_left, plot_room.width)},
        {"y_ticks", tick_values(chart->y, plot_top + plot_room.height, -plot_room.height)},
        {"dots", drawn}};
}

}  // namespace clipjury::html
