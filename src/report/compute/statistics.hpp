// The statistics behind a scorecard, on bare numbers.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "report/scorecard.hpp"

namespace clipjury {

inline constexpr double tie_tolerance = 1e-9;
inline constexpr std::size_t fewest_prompts_for_interval = 3;

// `values` must not be empty.
double mean_of(std::span<const double> values);

// Of a sample of two or more.
double standard_deviation(std::span<const double> values);

// The value that Student's t exceeds with this probability.
double t_above(double probability, int degrees_of_freedom);

std::vector<double> paired_differences(std::span<const double> a, std::span<const double> b);

struct MeanTest {
    ScoreInterval interval;
    double p = 0;  // Two-sided, against a mean of 0.
};

// Student's t. Nothing below three values, or with no spread.
std::optional<MeanTest> student_t(std::span<const double> values);

// Holm's step-down adjustment, in the order given.
std::vector<double> holm_adjusted(std::span<const double> p);

enum class AlphaMetric { ordinal, interval };

// Each unit holds the scores that different raters gave to one subject. Nothing if no unit has
// two scores, or if all such scores are the same.
std::optional<double> krippendorff_alpha(std::vector<std::vector<double>> units,
                                         AlphaMetric metric);

}  // namespace clipjury
