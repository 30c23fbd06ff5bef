#include "report/compute/decision.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "report/compute/statistics.hpp"

namespace clipjury {
namespace {

constexpr double decision_risk = 0.05;
constexpr double no_spread = 1e-6;
constexpr double unbounded = std::numeric_limits<double>::infinity();
constexpr int last_close_checkpoint = 30;

// One model's lead over another.
struct PairedLead {
    double mean = 0;
    double spread = 0;

    // `unit` is the half-width for a spread of 1.
    [[nodiscard]] double half(double unit) const {
        return spread > no_spread ? unit * spread : unbounded;
    }
};

PairedLead lead_of(const Runner& ahead, const Runner& behind) {
    const std::vector<double> differences = paired_differences(ahead.totals, behind.totals);
    return {mean_of(differences), differences.size() > 1 ? standard_deviation(differences) : 0};
}

// For each runner, the lead over it of each of its rivals.
using RivalLeads = std::vector<std::pair<std::size_t, PairedLead>>;

RivalLeads leads_over(std::span<const Runner> runners, std::size_t runner) {
    RivalLeads leads;
    for (std::size_t rival = 0; rival < runners.size(); ++rival) {
        if (rival == runner || (runners[runner].eligible && !runners[rival].eligible)) continue;
        leads.emplace_back(rival, lead_of(runners[rival], runners[runner]));
    }
    return leads;
}

std::size_t safest_runner(std::span<const Runner> runners, std::span<const RunnerRisk> risks) {
    const auto demerit = [&](std::size_t i) {
        return std::tuple(risks[i].out, !runners[i].eligible, risks[i].max_loss.value_or(unbounded),
                          -mean_of(runners[i].totals));
    };
    std::size_t safest = 0;
    for (std::size_t i = 1; i < runners.size(); ++i) {
        if (demerit(i) < demerit(safest)) safest = i;
    }
    return safest;
}

}  // namespace

std::vector<DueCheckpoint> race_checkpoints(int prompts) {
    std::vector<DueCheckpoint> points;
    for (int count = first_checkpoint; count < prompts;
         count += count < last_close_checkpoint ? checkpoint_step : count / 2) {
        points.push_back({.prompts = count});
    }
    points.push_back({.prompts = prompts, .last = true});

    // Close checkpoints share most of their data, so they count as five at most.
    const auto all = static_cast<int>(points.size());
    const auto close = static_cast<int>(std::ranges::count_if(
        points, [](const DueCheckpoint& point) { return point.prompts <= last_close_checkpoint; }));
    for (DueCheckpoint& point : points) point.strictness = std::min(close, 5) + all - close;
    if (prompts <= last_close_checkpoint) points.back().strictness = std::min(all, 2);
    return points;
}

std::vector<DueCheckpoint> run_off_checkpoints(int first_look, int prompts) {
    std::vector<DueCheckpoint> points;
    for (int count = first_look; count < prompts;) {
        count = std::min(count + checkpoint_step, prompts);
        points.push_back({.prompts = count, .strictness = run_off_strictness});
    }
    return points;
}

double half_width(double spread, int prompts, const LookRules& rules) {
    if (prompts < 2) return unbounded;
    const double rivals = std::max(2.0, static_cast<double>(rules.field) - 1);
    return t_above(decision_risk / (rivals * rules.strictness), prompts - 1) * spread /
           std::sqrt(prompts);
}

Look take_look(std::span<const Runner> runners, const LookRules& rules) {
    const double unit = half_width(1, static_cast<int>(runners.front().totals.size()), rules);
    Look look{.runners = std::vector<RunnerRisk>(runners.size())};
    std::vector<RivalLeads> leads(runners.size());
    for (std::size_t i = 0; i < runners.size(); ++i) {
        leads[i] = leads_over(runners, i);
        look.runners[i].out = rules.drops && std::ranges::any_of(leads[i], [&](const auto& lead) {
                                  return lead.second.mean - lead.second.half(unit) > 0;
                              });
    }
    for (std::size_t i = 0; i < runners.size(); ++i) {
        double worst = 0;
        for (const auto& [rival, lead] : leads[i]) {
            if (look.runners[rival].out) continue;
            look.runners[i].behind = std::max(look.runners[i].behind, lead.mean);
            worst = std::max(worst, lead.mean + lead.half(unit));
        }
        if (std::isfinite(worst)) look.runners[i].max_loss = worst;
    }
    look.safest = safest_runner(runners, look.runners);
    if (rules.drops && std::ranges::count(look.runners, false, &RunnerRisk::out) == 1) {
        look.kind = ChoiceKind::winner;
    } else if (look.runners[look.safest].max_loss.value_or(unbounded) <= rules.margin) {
        look.kind = ChoiceKind::safe;
    }
    return look;
}

std::optional<int> prompts_to_be_safe(std::span<const Runner> runners, std::size_t runner,
                                      const LookRules& rules) {
    const RivalLeads leads = leads_over(runners, runner);
    const auto now = static_cast<int>(runners[runner].totals.size());
    const std::vector<DueCheckpoint> points = run_off_checkpoints(now, most_prompts_advised);
    const auto enough = std::ranges::partition_point(points, [&](const DueCheckpoint& point) {
        const double unit = half_width(1, point.prompts, rules);
        return std::ranges::any_of(leads, [&](const auto& lead) {
            return lead.second.mean + lead.second.half(unit) > rules.margin;
        });
    });
    return enough == points.end() ? std::nullopt : std::optional(enough->prompts);
}

}  // namespace clipjury
