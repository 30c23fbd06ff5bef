#include "report/formats/charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>

#include "core/text.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

struct LabelBox {
    double x = 0;  // The middle.
    double y = 0;
    double half_width = 0;
    double half_height = 0;

    [[nodiscard]] bool overlaps(const LabelBox& other) const {
        return std::abs(x - other.x) < half_width + other.half_width &&
               std::abs(y - other.y) < half_height + other.half_height;
    }
};

// Beside the dot, then above and below it, and then the same a line further off each time.
std::vector<LabelBox> boxes_to_try(const ChartDot& dot, PlotRoom room) {
    constexpr int most_lines_away = 10;
    const double half_width = dot.label_width / 2;
    const double aside = half_width + room.line_height * 0.7;
    const double centred = std::max(half_width, std::min(dot.x, room.width - half_width));
    std::vector<LabelBox> boxes;
    for (int lines = 0; lines <= most_lines_away; ++lines) {
        for (const double x : {dot.x + aside, dot.x - aside, centred}) {
            for (const int side : {-1, 1}) {
                const double y = dot.y + side * lines * room.line_height * 1.05;
                boxes.push_back({x, y, half_width, room.line_height / 2});
            }
        }
    }
    return boxes;
}

std::optional<PriceChart> price_chart(std::vector<PricedPoint> points, std::string across,
                                      std::string up) {
    if (points.empty()) return std::nullopt;
    std::ranges::sort(points, std::greater{},
                      [](const auto& p) { return std::tie(p.highlighted, p.quality, p.label); });
    const auto [worst, best] = std::ranges::minmax(points, {}, &PricedPoint::quality);
    // Wide enough that a gap which is too small to matter does not fill the chart.
    const double spare =
        std::max((best.quality - worst.quality) * 0.1, std::abs(best.quality) * 0.05);
    const double dearest = std::ranges::max(points, {}, &PricedPoint::price).price;
    return PriceChart{std::move(across), std::move(up), std::move(points),
                      scale_covering(0, dearest * 1.05),
                      scale_covering(worst.quality - spare, best.quality + spare)};
}

}  // namespace

double ChartScale::fraction(double value) const {
    return std::clamp((value - low) / (high - low), 0.0, 1.0);
}

ChartScale scale_covering(double low, double high) {
    constexpr double most_steps = 6;
    if (high - low < 1e-6) high = low + 1;
    const double power = std::pow(10, std::floor(std::log10((high - low) / most_steps)));
    double step = power;
    for (const double multiple : {2, 5, 10}) {
        if (step * most_steps < high - low) step = power * multiple;
    }
    const double first = std::floor(low / step);
    const auto steps = static_cast<int>(std::ceil(high / step) - first);
    ChartScale scale{.low = first * step, .high = (first + steps) * step};
    for (int i = 0; i <= steps; ++i) scale.ticks.push_back((first + i) * step);
    return scale;
}

std::optional<DistanceChart> distance_chart(const Scorecard& card) {
    if (card.baseline) return std::nullopt;  // The question is then not which model is best.
    constexpr double whole_scale = highest_score - lowest_score;
    if (card.models.size() < 2 || !card.models.front().behind) return std::nullopt;
    DistanceChart chart{.margin = card.margin};
    double widest = 2 * card.margin;
    for (const ModelResult& model : card.models) {
        DistanceRow row{.name = model.display_name,
                        .behind = model.behind.value_or(0),
                        .bound = show_loss(model.max_loss, card.margin),
                        .chosen = card.choice && card.choice->model == model.name,
                        .out = !model.in_the_running()};
        if (is_bounded(model.max_loss)) row.at_worst = model.max_loss;
        widest =
            std::max({widest, row.behind,
                      row.at_worst.value_or(model.max_loss ? whole_scale : row.behind * 1.25)});
        chart.rows.push_back(std::move(row));
    }
    chart.scale = scale_covering(0, std::min(widest, whole_scale));
    return chart;
}

std::string cost_chart_caption(const Scorecard& card) {
    std::vector<std::string> absent;
    for (const ModelResult& model : card.models) {
        if (!model.cost_per_usable_clip) absent.push_back(model.display_name);
    }
    return "Higher and further left is better. " + usable_sentence(card) +
           (absent.empty()
                ? ""
                : fmt::format(" Not shown, because there is no price or no usable clip: {}.",
                              join_some(absent)));
}

std::optional<PriceChart> cost_chart(const Scorecard& card) {
    if (!card.ranked()) return std::nullopt;
    // A score from fewer prompts could seem to put a beaten model above the choice.
    const bool by_score =
        card.shown_axes != ShownAxes::none &&
        std::ranges::none_of(card.models, [&](const ModelResult& model) {
            return model.out_at && model.shown_score > card.models.front().shown_score;
        });
    std::vector<PricedPoint> points;
    for (const ModelResult& model : card.models) {
        if (!model.cost_per_usable_clip || !(by_score ? model.shown_score : model.behind)) continue;
        points.push_back({model.display_name, *model.cost_per_usable_clip,
                          by_score ? *model.shown_score : -*model.behind,
                          card.choice && card.choice->model == model.name});
    }
    if (card.baseline && points.size() < 2) return std::nullopt;  // Nothing to hold it against.
    const std::string unit = card.currency.empty() ? "" : fmt::format(" ({})", card.currency);
    std::optional<PriceChart> chart = price_chart(std::move(points), "Cost per usable clip" + unit,
                                                  by_score ? "Score" : "Points against the best");
    if (chart && chart->y.high > highest_score)
        chart->y = scale_covering(chart->y.low, highest_score);
    return chart;
}

std::optional<PriceChart> board_chart(const BoardResult& board) {
    std::vector<PricedPoint> points;
    for (const BoardRow& row : board.rows) {
        if (row.price) points.push_back({row.model, *row.price, row.rating, !row.our_name.empty()});
    }
    return price_chart(std::move(points), "Price", "Rating");
}

std::vector<LabelPlace> place_labels(std::span<const ChartDot> dots, PlotRoom room) {
    constexpr std::size_t most_labels = 60;
    const double radius = room.line_height / 2;
    std::vector<LabelBox> taken;
    for (const ChartDot& dot : dots) taken.push_back({dot.x, dot.y, radius, radius});
    const auto is_free = [&](const LabelBox& box) {
        return box.x >= box.half_width && box.x + box.half_width <= room.width && box.y >= 0 &&
               box.y + box.half_height <= room.height &&
               std::ranges::none_of(taken, [&](const auto& other) { return box.overlaps(other); });
    };
    std::vector<LabelPlace> places(dots.size());
    for (std::size_t i = 0; i < std::min(dots.size(), most_labels); ++i) {
        const std::vector<LabelBox> boxes = boxes_to_try(dots[i], room);
        const auto box = std::ranges::find_if(boxes, is_free);
        if (box == boxes.end()) continue;
        taken.push_back(*box);
        places[i] = {.shown = true, .far = box->y != dots[i].y, .x = box->x, .y = box->y};
    }
    return places;
}

int heat_step(double total) { return nearest(total * 2); }

}  // namespace clipjury
