#include "report/formats/charts.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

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

std::vector<LabelPlace> place_labels(std::span<const ChartDot> dots, double width) {
    constexpr double dot_radius = 5;
    constexpr double half_character = 3.4;  // Of the page's 12 pixel type.
    constexpr double half_line = 7;
    constexpr std::size_t most_labels = 60;

    std::vector<LabelBox> taken;
    for (const ChartDot& dot : dots) taken.push_back({dot.x, dot.y, dot_radius, dot_radius});
    std::vector<LabelPlace> places(dots.size());
    for (std::size_t i = 0; i < std::min(dots.size(), most_labels); ++i) {
        const double half_width =
            half_character * static_cast<double>(display_width(dots[i].label));
        const double aside = half_width + 2 * dot_radius;
        const double above = 2 * half_line + 1;
        for (const auto& [dx, dy] : {std::pair{aside, 0.0},
                                     {-aside, 0.0},
                                     {0.0, -above},
                                     {0.0, above},
                                     {aside, -above},
                                     {aside, above},
                                     {-aside, -above},
                                     {-aside, above}}) {
            const LabelBox box{dots[i].x + dx, dots[i].y + dy, half_width, half_line};
            if (box.x < half_width || box.x + half_width > width) continue;
            if (std::ranges::any_of(taken, [&](const auto& other) { return box.overlaps(other); }))
                continue;
            taken.push_back(box);
            places[i] = {.shown = true, .x = box.x, .y = box.y};
            break;
        }
    }
    return places;
}

}  // namespace clipjury
