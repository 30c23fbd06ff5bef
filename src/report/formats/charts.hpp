// What the charts show, and where their ticks, dots and labels go. The page and the window each
// draw them in their own way.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/scorecard.hpp"

namespace clipjury {

struct ChartScale {
    double low = 0;
    double high = 1;
    std::vector<double> ticks;  // Round values from `low` to `high`.

    // 0 at `low` and 1 at `high`; a value beyond them is drawn at the edge.
    [[nodiscard]] double fraction(double value) const;
};

// The scale with round ends that covers both values.
ChartScale scale_covering(double low, double high);

struct DistanceRow {
    std::string name;
    double behind = 0;               // The best model, on the prompts that both were scored on.
    std::optional<double> at_worst;  // Nothing where the scores set no bound.
    std::string bound;               // The same in words.
    bool chosen = false;
    bool out = false;  // It is beaten, or misses a requirement.
};

// Each model's distance from the best.
struct DistanceChart {
    static constexpr const char* title = "Distance from the best";
    static constexpr const char* caption =
        "The dot is the gap as scored. The bar ends at the most it could be, with 95% confidence. "
        "A gap inside the margin is too small to matter.";

    std::vector<DistanceRow> rows;  // In the order of Scorecard::models.
    double margin = 0;
    ChartScale scale;  // From 0.
};

// Nothing without two ranked models, or before a race's first checkpoint.
std::optional<DistanceChart> distance_chart(const Scorecard& card);

struct PricedPoint {
    std::string label;
    double price = 0;
    double quality = 0;
    bool highlighted = false;
};

struct PriceChart {
    std::string across;  // What the two scales measure.
    std::string up;
    std::vector<PricedPoint> points;  // Those that most need a label come first.
    ChartScale x;
    ChartScale y;
};

inline constexpr const char* cost_chart_title = "Cost against quality";
std::string cost_chart_caption(const Scorecard& card);

// Nothing where no model has both figures.
std::optional<PriceChart> cost_chart(const Scorecard& card);
std::optional<PriceChart> board_chart(const BoardResult& board);

// In pixels, from the top left of the plot.
struct ChartDot {
    double x = 0;
    double y = 0;
    double label_width = 0;
};

struct PlotRoom {
    double width = 0;
    double height = 0;
    double line_height = 0;  // Of a label. A dot may be as tall as that.
};

struct LabelPlace {
    bool shown = false;
    bool far = false;  // From its dot, so that a line should join the two.
    double x = 0;      // The middle of the text.
    double y = 0;
};

// For each dot, the nearest place in the plot that covers no dot and no other label. Earlier dots
// choose first, and a label that finds no room is not shown.
std::vector<LabelPlace> place_labels(std::span<const ChartDot> dots, PlotRoom room);

// Where on the rating scale a total falls, in half points: from 2 to 10. The shades that stand for
// these are fixed, so that a colour means the same in every study.
int heat_step(double total);

}  // namespace clipjury
