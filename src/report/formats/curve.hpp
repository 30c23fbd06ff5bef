// Points with their ranges, joined from left to right: picks along a setting, or scores from study
// to study. The page and the window each draw it.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace clipjury {

// Heights run from -1 at the bottom to 1 at the top.
struct CurvePoint {
    std::string name;
    std::size_t value = 0;  // A position in CurveChart::values.
    double across = 0;      // From 0 to 1. Points that share a value stand side by side.
    double height = 0;
    double low = 0;
    double high = 0;
    bool chosen = false;
    bool labelled = false;               // Its name is written beside it.
    std::optional<std::size_t> follows;  // The earlier point that a line joins it to.
};

struct CurveTick {
    double at = 0;
    std::string text;
};

struct CurveChart {
    std::string setting;  // What runs across.
    std::string title;
    std::string caption;
    std::string up;              // What the upright scale measures.
    std::vector<double> values;  // Rising. They are drawn evenly spaced.
    std::vector<CurveTick> ticks;
    std::vector<CurveTick> height_ticks;
    std::vector<CurvePoint> points;
};

struct Scorecard;

// Those of the card's picks, or its trend.
std::vector<CurveChart> curves_of(const Scorecard& card);

}  // namespace clipjury
