#include "report/compute/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>

namespace clipjury {
namespace {

constexpr double upper_quantile = 0.975;

double squared_deviations(std::span<const double> values) {
    const double mean = mean_of(values);
    double sum = 0;
    for (const double value : values) sum += (value - mean) * (value - mean);
    return sum;
}

// Krippendorff's ordinal distance between two scores is the difference of their mid-ranks.
void replace_with_mid_ranks(std::vector<std::vector<double>>& units) {
    std::map<double, double> ranks;
    for (const auto& unit : units) {
        for (const double score : unit) ++ranks[score];
    }
    double below = 0;
    for (auto& [score, rank] : ranks) {
        const double count = rank;
        rank = below + count / 2;
        below += count;
    }
    for (auto& unit : units) {
        for (double& score : unit) score = ranks[score];
    }
}

// Half the summed squared distance over ordered pairs, divided by n - 1, without visiting pairs.
double disagreement_within(std::span<const double> scores) {
    const auto count = static_cast<double>(scores.size());
    return squared_deviations(scores) * count / (count - 1);
}

}  // namespace

double mean_of(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double standard_deviation(std::span<const double> values) {
    return std::sqrt(squared_deviations(values) / static_cast<double>(values.size() - 1));
}

double t_above(double probability, int degrees_of_freedom) {
    return quantile(complement(boost::math::students_t(degrees_of_freedom), probability));
}

std::vector<double> paired_differences(std::span<const double> a, std::span<const double> b) {
    std::vector<double> differences(a.size());
    std::ranges::transform(a, b, differences.begin(), std::minus{});
    return differences;
}

std::optional<MeanTest> student_t(std::span<const double> values) {
    if (values.size() < fewest_prompts_for_interval) return std::nullopt;
    const double spread = standard_deviation(values);
    if (spread <= tie_tolerance) return std::nullopt;
    const auto count = static_cast<double>(values.size());
    const double mean = mean_of(values);
    const double error = spread / std::sqrt(count);
    const boost::math::students_t t(count - 1);
    const double margin = quantile(t, upper_quantile) * error;
    return MeanTest{.interval = {mean - margin, mean + margin},
                    .p = 2 * cdf(complement(t, std::abs(mean) / error))};
}

std::vector<double> holm_adjusted(std::span<const double> p) {
    std::vector<std::size_t> order(p.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::sort(order, {}, [&](std::size_t i) { return p[i]; });
    std::vector<double> adjusted(p.size());
    double highest = 0;
    for (std::size_t step = 0; step < order.size(); ++step) {
        highest = std::max(highest, static_cast<double>(p.size() - step) * p[order[step]]);
        adjusted[order[step]] = std::min(highest, 1.0);
    }
    return adjusted;
}

std::optional<double> krippendorff_alpha(std::vector<std::vector<double>> units,
                                         AlphaMetric metric) {
    std::erase_if(units, [](const auto& unit) { return unit.size() < 2; });
    if (units.empty()) return std::nullopt;
    if (metric == AlphaMetric::ordinal) replace_with_mid_ranks(units);
    std::vector<double> all;
    double observed = 0;
    for (const auto& unit : units) {
        observed += disagreement_within(unit);
        all.insert(all.end(), unit.begin(), unit.end());
    }
    const double expected = disagreement_within(all);
    if (expected <= tie_tolerance) return std::nullopt;
    return 1 - observed / expected;
}

}  // namespace clipjury
