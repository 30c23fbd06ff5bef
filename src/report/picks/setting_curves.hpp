// How the picks run along each numeric setting of a sweep. The page and the window each draw it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/scorecard.hpp"

namespace clipjury {

// Leads are over the choice, or over the baseline if there is one, and run from -1 to 1.
struct CurvePoint {
    std::string name;
    std::size_t value = 0;  // A position in SettingCurve::values.
    double across = 0;      // From 0 to 1. Models that share a value stand side by side.
    double lead = 0;        // As the ratings estimate it, kept within the bounds.
    double low = 0;
    double high = 0;
    bool chosen = false;
    // The earlier point that a line joins it to: the one whose other settings are the same.
    std::optional<std::size_t> follows;
};

struct CurveTick {
    double at = 0;
    std::string text;
};

struct SettingCurve {
    static constexpr const char* caption =
        "The dots are estimates. Each bar is the range in which the lead lies, with 95% "
        "confidence. A model that falls behind early is shown less, so its bar stays long.";

    std::string setting;
    std::string title;
    std::string up;              // What the upright scale measures.
    std::vector<double> values;  // Rising. They are drawn evenly spaced.
    std::vector<CurveTick> ticks;
    std::vector<CurveTick> lead_ticks{
        {-1, "−100%"}, {-0.5, "−50%"}, {0, "0"}, {0.5, "+50%"}, {1, "+100%"}};
    std::vector<CurvePoint> points;
};

// One for each setting that has two numbers or more among the models that have been shown.
std::vector<SettingCurve> setting_curves(const Scorecard& card);

}  // namespace clipjury
