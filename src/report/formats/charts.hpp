// Where the ticks, dots and labels of a plot go. Drawing them is left to the caller.
#pragma once

#include <span>
#include <string>
#include <vector>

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

struct ChartDot {
    std::string label;
    double x = 0;  // In pixels from the top left.
    double y = 0;
};

struct LabelPlace {
    bool shown = false;
    double x = 0;  // The middle of the text.
    double y = 0;
};

// For each dot, a place beside it that covers no other dot or label and stays within `width`.
// Earlier dots choose first, and a label that finds no room is not shown.
std::vector<LabelPlace> place_labels(std::span<const ChartDot> dots, double width);

}  // namespace clipjury
