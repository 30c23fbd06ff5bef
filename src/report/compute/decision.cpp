#include "report/compute/decision.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "report/compute/statistics.hpp"

namespace clipjury {
namespace {

constexpr double decision_risk = 0.05;
// The spread is taken to be at least what one shot that is this many points off would give. A few
// prompts that happen to agree are no proof that the next one will.
constexpr double unmet_bad_shot = 2;
constexpr int last_close_checkpoint = 30;

using Positions = std::vector<std::size_t>;

// The half-widths of one checkpoint, which share a quantile that is slow to find.
class HalfWidth {
public:
    HalfWidth(const Checkpoint& checkpoint, std::size_t field)
        : root_(std::sqrt(checkpoint.prompts)),
          quantile_(t_above(decision_risk / (std::max(2.0, static_cast<double>(field) - 1) *
                                             checkpoint.strictness),
                            checkpoint.prompts - 1)) {}

    double operator()(double spread) const {
        return quantile_ * std::max(spread, unmet_bad_shot / root_) / root_;
    }

private:
    double root_;
    double quantile_;
};

bool is_eligible(const DecisionRules& rules, std::size_t model) {
    return rules.eligible.empty() || rules.eligible[model];
}

bool is_rival(const DecisionRules& rules, std::size_t rival, std::size_t model) {
    return rival != model && (is_eligible(rules, rival) || !is_eligible(rules, model));
}

// Where models have different axes, they can beat each other in a circle. Such models stay, unless
// one from outside the circle beats one of them.
void put_out_the_beaten(const Leads& leads, const HalfWidth& half, const DecisionRules& rules,
                        std::vector<ModelRisk>& risks) {
    const std::size_t count = leads.models();
    const auto lowest = [&](std::size_t rival, std::size_t model) {
        const PairedLead& lead = leads.of(rival, model);
        return is_rival(rules, rival, model) ? lead.mean - half(lead.spread) : 0;
    };
    std::vector above(count, std::vector<bool>(count));  // By a chain of wins.
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = 0; j < count; ++j) above[i][j] = lowest(i, j) > 0;
    }
    for (std::size_t link = 0; link < count; ++link) {
        for (std::size_t i = 0; i < count; ++i) {
            if (!above[i][link]) continue;
            for (std::size_t j = 0; j < count; ++j) above[i][j] = above[i][j] || above[link][j];
        }
    }
    for (std::size_t model = 0; model < count; ++model) {
        bool out = false;
        std::size_t clearest = model;
        for (std::size_t rival = 0; rival < count; ++rival) {
            out = out || (above[rival][model] && !above[model][rival]);
            if (lowest(rival, model) > lowest(clearest, model) + tie_tolerance) clearest = rival;
        }
        if (out) risks[model].beaten_by = clearest;
    }
}

Positions rivals_that_stay(std::span<const ModelRisk> risks, std::size_t model,
                           const DecisionRules& rules) {
    Positions rivals;
    for (std::size_t rival = 0; rival < risks.size(); ++rival) {
        if (is_rival(rules, rival, model) && !risks[rival].beaten_by) rivals.push_back(rival);
    }
    return rivals;
}

double worst_loss(const Leads& leads, std::size_t model, const Positions& rivals,
                  const HalfWidth& half) {
    double worst = 0;
    for (const std::size_t rival : rivals) {
        const PairedLead& lead = leads.of(rival, model);
        worst = std::max(worst, lead.mean + half(lead.spread));
    }
    return worst;
}

// Keeps those that pass, unless none does. Gives whether any did.
bool prefer(Positions& models, const std::function<bool(std::size_t)>& passes) {
    if (std::ranges::none_of(models, passes)) return false;
    std::erase_if(models, std::not_fn(passes));
    return true;
}

void choose(const Leads& leads, const DecisionRules& rules, InterimAnalysis& analysis) {
    Positions all(leads.models());
    std::iota(all.begin(), all.end(), std::size_t{0});
    Positions candidates = all;
    prefer(candidates, [&](std::size_t model) { return !analysis.risks[model].beaten_by; });
    const bool one_is_left = candidates.size() == 1;
    prefer(candidates, [&](std::size_t model) { return is_eligible(rules, model); });
    const bool one_is_eligible = candidates.size() == 1;
    const auto is_safe = [&](std::size_t model) {
        const std::optional<double>& loss = analysis.risks[model].max_loss;
        return loss && *loss <= rules.margin;
    };
    prefer(candidates,
           [&](std::size_t model) { return model == rules.incumbent && is_safe(model); });
    // One shot on which a rival did far better widens that rival's bounds. That must not hand the
    // choice to a model that it never scored below.
    prefer(candidates, [&](std::size_t model) {
        return std::ranges::none_of(all, [&](std::size_t rival) {
            return is_rival(rules, rival, model) && leads.of(rival, model).dominates;
        });
    });
    const bool some_are_safe = prefer(candidates, is_safe);
    analysis.kind = one_is_left                        ? ChoiceKind::winner
                    : some_are_safe || one_is_eligible ? ChoiceKind::safe
                                                       : ChoiceKind::open;
    analysis.choice = candidates.front();
    for (const std::size_t model : candidates) {
        if (leads.largest_gap(model, candidates) <
            leads.largest_gap(analysis.choice, candidates) - tie_tolerance) {
            analysis.choice = model;
        }
    }
}

}  // namespace

std::vector<Checkpoint> race_checkpoints(int prompts) {
    std::vector<Checkpoint> points;
    for (int count = first_checkpoint; count < prompts;
         count += count < last_close_checkpoint ? checkpoint_step : count / 2) {
        points.push_back({.prompts = count});
    }
    points.push_back({.prompts = prompts});

    // Close checkpoints share most of their data, so they count as five at most.
    const auto all = static_cast<int>(points.size());
    const auto close = static_cast<int>(std::ranges::count_if(
        points, [](const Checkpoint& point) { return point.prompts <= last_close_checkpoint; }));
    for (Checkpoint& point : points) point.strictness = std::min(close, 5) + all - close;
    if (prompts <= last_close_checkpoint) points.back().strictness = std::min(all, 2);
    return points;
}

std::vector<Checkpoint> run_off_checkpoints(int first_look, int prompts) {
    std::vector<Checkpoint> points;
    for (int count = first_look; count < prompts;) {
        count = std::min(count + checkpoint_step, prompts);
        points.push_back({.prompts = count, .strictness = run_off_strictness});
    }
    return points;
}

Leads::Leads(std::size_t models, const Differences& differences)
    : leads_(models, std::vector<PairedLead>(models)) {
    for (std::size_t a = 0; a < models; ++a) {
        for (std::size_t b = a + 1; b < models; ++b) {
            const std::vector<double> gaps = differences(a, b);
            const double mean = mean_of(gaps);
            const double spread = gaps.size() > 1 ? standard_deviation(gaps) : 0;
            const bool ever_ahead = std::ranges::max(gaps) > tie_tolerance;
            const bool ever_behind = std::ranges::min(gaps) < -tie_tolerance;
            leads_[a][b] = {mean, spread, ever_ahead && !ever_behind};
            leads_[b][a] = {-mean, spread, ever_behind && !ever_ahead};
        }
    }
}

double Leads::largest_gap(std::size_t model, std::span<const std::size_t> among) const {
    double largest = std::numeric_limits<double>::lowest();
    for (const std::size_t rival : among) {
        if (rival != model) largest = std::max(largest, of(rival, model).mean);
    }
    return largest;
}

InterimAnalysis analyse_checkpoint(const Leads& leads, const Checkpoint& checkpoint,
                                   const DecisionRules& rules) {
    InterimAnalysis analysis{.risks = std::vector<ModelRisk>(leads.models())};
    const auto half =
        checkpoint.prompts > 1 ? std::optional(HalfWidth(checkpoint, rules.field)) : std::nullopt;
    if (half) put_out_the_beaten(leads, *half, rules, analysis.risks);
    for (std::size_t model = 0; model < leads.models(); ++model) {
        const Positions rivals = rivals_that_stay(analysis.risks, model, rules);
        analysis.risks[model].behind = std::max(0.0, leads.largest_gap(model, rivals));
        if (half) analysis.risks[model].max_loss = worst_loss(leads, model, rivals, *half);
    }
    choose(leads, rules, analysis);
    return analysis;
}

std::optional<int> prompts_to_settle(const Leads& leads, const InterimAnalysis& now,
                                     std::span<const Checkpoint> to_come,
                                     const DecisionRules& rules) {
    if (!now.risks[now.choice].max_loss) return std::nullopt;  // One prompt shows no spread.
    const Positions rivals = rivals_that_stay(now.risks, now.choice, rules);
    for (const Checkpoint& checkpoint : to_come) {
        if (worst_loss(leads, now.choice, rivals, {checkpoint, rules.field}) <= rules.margin) {
            return checkpoint.prompts;
        }
    }
    return std::nullopt;
}

double half_width(double spread, const Checkpoint& checkpoint, std::size_t field) {
    return HalfWidth(checkpoint, field)(spread);
}

}  // namespace clipjury
