#include "report/compute/tipping.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "report/compute/statistics.hpp"
#include "report/compute/totals.hpp"

namespace clipjury {
namespace {

// The shared scores as a function of one axis's weight. An axis that is dropped on some prompts
// makes them non-linear in it, so a change of leader is searched for and not solved for.
class WeightDial {
public:
    WeightDial(std::span<const PromptMeans> counted, std::span<const ScorecardAxis> axes,
               std::set<std::size_t> others, std::size_t axis)
        : terms_(counted.front().size()) {
        others.erase(axis);
        for (const PromptMeans& means : counted) {
            for (std::size_t model = 0; model < terms_.size(); ++model) {
                terms_[model].push_back(
                    {weighted_sum(means[model], axes, others), means[model][axis]});
            }
        }
    }

    [[nodiscard]] std::vector<double> scores(double weight) const {
        std::vector<double> all;
        for (const auto& terms : terms_) {
            double sum = 0;
            for (const auto& [rest, score] : terms) {
                sum += score ? (rest.sum + weight * *score) / (rest.weight + weight)
                             : rest.sum / rest.weight;
            }
            all.push_back(sum / static_cast<double>(terms.size()));
        }
        return all;
    }

    [[nodiscard]] std::optional<std::size_t> overtaker(double weight, std::size_t leader) const {
        const std::vector<double> all = scores(weight);
        const auto best = std::ranges::max_element(all);
        if (*best <= all[leader] + tie_tolerance) return std::nullopt;
        return static_cast<std::size_t>(best - all.begin());
    }

private:
    struct Term {
        WeightedSum rest;
        std::optional<double> score;
    };
    std::vector<std::vector<Term>> terms_;
};

// Walks the axis's share of the weights from `from` to `to`, and gives the first share at which
// the leader is overtaken.
template <typename Overtaken>
std::optional<double> first_overtaken(double from, double to, Overtaken overtaken) {
    constexpr int coarse_steps = 100;
    constexpr int halvings = 40;
    for (int step = 1; step <= coarse_steps; ++step) {
        double lost = std::lerp(from, to, static_cast<double>(step) / coarse_steps);
        if (!overtaken(lost)) continue;
        double held = std::lerp(from, to, static_cast<double>(step - 1) / coarse_steps);
        for (int i = 0; i < halvings; ++i) {
            const double middle = (held + lost) / 2;
            (overtaken(middle) ? lost : held) = middle;
        }
        return lost;
    }
    return std::nullopt;
}

}  // namespace

std::vector<TippingPoint> find_tipping_points(std::span<const Entrant> models,
                                              const std::set<std::size_t>& shared,
                                              std::span<const PromptMeans> counted,
                                              std::span<const ScorecardAxis> axes) {
    constexpr double smallest_share = 1e-6;
    double all_weights = 0;
    for (const std::size_t axis : shared) all_weights += axes[axis].axis.weight;

    std::multimap<double, TippingPoint> by_distance;
    for (const std::size_t axis : shared) {
        const double others = all_weights - axes[axis].axis.weight;
        if (counted.empty() || others <= 0) continue;
        const WeightDial dial(counted, axes, shared, axis);
        const std::vector<double> scores = dial.scores(axes[axis].axis.weight);
        const auto best = std::ranges::max_element(scores);
        const auto level = [&](double score) { return *best - score <= tie_tolerance; };
        if (std::ranges::count_if(scores, level) > 1) return {};

        const auto leader = static_cast<std::size_t>(best - scores.begin());
        const auto weight_at = [&](double share) { return others * share / (1 - share); };
        const auto overtaker = [&](double share) {
            return dial.overtaker(weight_at(share), leader);
        };
        const double now = axes[axis].axis.weight / all_weights;
        std::optional<double> nearest;
        for (const double end : {smallest_share, 1 - smallest_share}) {
            const auto share = first_overtaken(now, end, overtaker);
            if (share && (!nearest || std::abs(*share - now) < std::abs(*nearest - now))) {
                nearest = share;
            }
        }
        if (!nearest) continue;
        by_distance.emplace(
            std::abs(*nearest - now),
            TippingPoint{axis, weight_at(*nearest), models[*overtaker(*nearest)].name});
    }
    std::vector<TippingPoint> points;
    points.reserve(by_distance.size());
    for (auto& [distance, point] : by_distance) points.push_back(std::move(point));
    return points;
}

}  // namespace clipjury
