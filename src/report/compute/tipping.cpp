#include "report/compute/tipping.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "report/compute/statistics.hpp"
#include "report/compute/totals.hpp"

namespace clipjury {
namespace {

// A rival's lead over the leader, as a function of one axis's weight. An axis that is dropped on
// some prompts makes it non-linear, so a change of leader is searched for and not solved for.
class WeightDial {
public:
    WeightDial(const Pairing& pairing, std::size_t rival, std::size_t leader,
               std::span<const ScorecardAxis> axes, std::size_t axis) {
        std::set<std::size_t> others = pairing.axes_of_both(rival, leader);
        const bool counts = others.erase(axis) > 0;
        for (std::size_t prompt = 0; prompt < pairing.model(leader).prompts.size(); ++prompt) {
            const AxisMeans& ahead = pairing.model(rival).prompts[prompt];
            const AxisMeans& behind = pairing.model(leader).prompts[prompt];
            Term term{.rest = weighted_sum(ahead, axes, others)};
            term.rest.sum -= weighted_sum(behind, axes, others).sum;
            if (counts && ahead[axis] && behind[axis]) term.gap = *ahead[axis] - *behind[axis];
            terms_.push_back(term);
        }
    }

    [[nodiscard]] double lead(double weight) const {
        double sum = 0;
        for (const auto& [rest, gap] : terms_) {
            sum +=
                gap ? (rest.sum + weight * *gap) / (rest.weight + weight) : rest.sum / rest.weight;
        }
        return sum / static_cast<double>(terms_.size());
    }

private:
    struct Term {
        WeightedSum rest;  // Of the differences on the other axes.
        std::optional<double> gap;
    };
    std::vector<Term> terms_;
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

std::vector<TippingPoint> find_tipping_points(const Pairing& pairing, std::size_t leader,
                                              std::span<const ScorecardAxis> axes) {
    constexpr double smallest_share = 1e-6;
    std::vector<std::size_t> rivals;
    for (std::size_t rival = 0; rival < pairing.size(); ++rival) {
        if (rival == leader || !pairing.model(rival).entrant.unmet.empty()) continue;
        if (mean_of(pairing.differences(leader, rival)) <= tie_tolerance) return {};
        rivals.push_back(rival);
    }
    double all_weights = 0;
    for (const ScorecardAxis& axis : axes) all_weights += axis.axis.weight;

    std::multimap<double, TippingPoint> by_distance;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        const double others = all_weights - axes[axis].axis.weight;
        if (others <= 0) continue;
        std::vector<WeightDial> dials;
        dials.reserve(rivals.size());
        for (const std::size_t rival : rivals) {
            dials.emplace_back(pairing, rival, leader, axes, axis);
        }
        const auto weight_at = [&](double share) { return others * share / (1 - share); };
        const auto overtaker = [&](double share) -> std::optional<std::size_t> {
            for (std::size_t i = 0; i < dials.size(); ++i) {
                if (dials[i].lead(weight_at(share)) > tie_tolerance) return rivals[i];
            }
            return std::nullopt;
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
            TippingPoint{axis, weight_at(*nearest),
                         pairing.model(*overtaker(*nearest)).entrant.name, *nearest});
    }
    std::vector<TippingPoint> points;
    points.reserve(by_distance.size());
    for (auto& [distance, point] : by_distance) points.push_back(std::move(point));
    return points;
}

}  // namespace clipjury
