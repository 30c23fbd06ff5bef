// Synthetic raters score the trials that the product lays out, and its decision rule is applied.
// The hidden tests print the tables in docs/reference/statistics.md.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include "core/random.hpp"
#include "report/compute/decision.hpp"
#include "report/compute/statistics.hpp"
#include "scoring/plan.hpp"
#include "scoring/workload.hpp"
#include "support/support.hpp"

namespace clipjury {
namespace {

constexpr int simulated_axes = 4;
constexpr int simulated_seeds = 3;
constexpr double first_pane_bias = 0.1;
constexpr std::array rater_leans{0.0, 0.2, -0.2};
// The ends of the scale shrink this lead to just over the default margin.
constexpr double just_past_the_margin = 0.27;

// The standard distributions differ between libraries, and the published figures must not.
class NormalDraws {
public:
    explicit NormalDraws(std::uint64_t seed) : engine_(seed) {}

    double operator()(double spread) {
        has_spare_ = !has_spare_;
        if (!has_spare_) return spare_ * spread;
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        const double angle = 2 * std::numbers::pi * uniform();
        spare_ = radius * std::sin(angle);
        return radius * std::cos(angle) * spread;
    }

    double uniform() { return std::ldexp(static_cast<double>(engine_() >> 11), -53); }

private:
    std::mt19937_64 engine_;
    double spare_ = 0;
    bool has_spare_ = false;
};

struct SimulatedPane {
    std::size_t rater = 0;
    ItemId item;
    int pane = 0;
    int panes = 0;
    bool repeat = false;
};
using SimulatedStage = std::vector<SimulatedPane>;

struct SimulatedOutcome {
    ChoiceKind kind = ChoiceKind::open;
    int model = 0;
    double scores = 0;  // Repeats and second opinions included.
};

// One shape of study, run many times. Its raters share the prompts.
class SimulatedStudy {
public:
    SimulatedStudy(int models, int prompts, std::size_t raters, std::vector<Checkpoint> looks)
        : models_(models), prompts_(prompts), looks_(std::move(looks)), shares_(raters) {
        design_.axes.resize(simulated_axes);
        for (AxisId axis; axis.value < simulated_axes; ++axis) {
            for (PromptId prompt; prompt.value < prompts; ++prompt) {
                for (int clip = 0; clip < models * simulated_seeds; ++clip) {
                    design_.items.push_back({axis, {clip / simulated_seeds}, prompt, {{clip}}});
                }
            }
        }
        const auto dealt =
            deal_prompts(static_cast<std::size_t>(prompts), std::vector<double>(raters, 1));
        PromptId prompt;
        for (const Checkpoint& look : looks_) {
            for (stages_.emplace_back(); prompt.value < look.prompts; ++prompt) {
                stages_.back().push_back(prompt);
                for (const std::size_t rater : dealt[prompt.index()]) shares_[rater].insert(prompt);
            }
        }
    }

    // The last model scores 1 throughout on the share `fails` of the prompts.
    SimulatedOutcome run(const std::vector<double>& quality, double margin, NormalDraws& draw,
                         double fails = 0) {
        std::vector<std::vector<Cell>> cells(quality.size());
        for (int prompt = 0; prompt < prompts_; ++prompt) {
            const double difficulty = draw(0.4);
            for (std::size_t model = 0; model < cells.size(); ++model) {
                cells[model].push_back({3.2 + quality[model] + difficulty + draw(0.27)});
            }
            if (fails > 0 && draw.uniform() < fails) cells.back().back().truth = -100;
        }
        SimulatedOutcome outcome;
        std::set<ModelId> out;
        std::vector<const SimulatedStage*> done;
        for (const Checkpoint& look : looks_) {
            done.push_back(&next_stage(done, out));
            outcome.scores += static_cast<double>(done.back()->size());
            for (const SimulatedPane& pane : *done.back()) {
                if (pane.repeat) continue;
                const Item& item = design_.item(pane.item);
                Cell& cell = cells[item.model.index()][item.prompt.index()];
                const double seen = cell.truth + rater_leans[pane.rater] +
                                    (pane.pane == 0 ? first_pane_bias : 0) + draw(0.65);
                cell.sum += std::clamp(std::round(seen), 1.0, 5.0);
                cell.count += 1;
            }
            decide(cells, look, margin, out, outcome);
            if (outcome.kind != ChoiceKind::open) break;
        }
        return outcome;
    }

private:
    struct Cell {
        double truth = 0;
        double sum = 0;
        double count = 0;
    };

    void decide(const std::vector<std::vector<Cell>>& cells, const Checkpoint& due, double margin,
                std::set<ModelId>& out, SimulatedOutcome& outcome) const {
        std::vector<ModelId> ids;
        std::vector<std::vector<double>> totals;
        for (ModelId id; id.value < models_; ++id) {
            if (out.contains(id)) continue;
            ids.push_back(id);
            std::vector<double>& own = totals.emplace_back();
            for (const Cell& cell : std::span(cells[id.index()]).first(due.prompts)) {
                own.push_back(cell.sum / cell.count);
            }
        }
        const Leads leads(ids.size(), [&](std::size_t a, std::size_t b) {
            return paired_differences(totals[a], totals[b]);
        });
        const InterimAnalysis analysis = analyse_checkpoint(leads, due, {cells.size(), margin});
        outcome.kind = analysis.kind;
        outcome.model = ids[analysis.choice].value;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (analysis.risks[i].beaten_by) out.insert(ids[i]);
        }
    }

    // Trials depend on who is out and not on the scores, so each stage is laid out once for each
    // field.
    const SimulatedStage& next_stage(std::span<const SimulatedStage* const> done,
                                     const std::set<ModelId>& out) {
        const auto [entry, is_new] = planned_.try_emplace({done.size(), out});
        if (!is_new) return entry->second;
        for (std::size_t rater = 0; rater < shares_.size(); ++rater) {
            Ledger ledger;
            for (const SimulatedStage* stage : done) {
                for (const SimulatedPane& pane : *stage) {
                    if (pane.rater != rater || pane.repeat) continue;
                    ledger.apply({.item = pane.item,
                                  .trial = 0,
                                  .pane = pane.pane,
                                  .panes = pane.panes,
                                  .value = 3});
                }
            }
            RaceWork race{.stages = stages_, .out = out};
            race.stages.resize(done.size() + 1);  // The raters keep in step.
            const Design design = design_for(
                design_, {static_cast<std::size_t>(prompts_), shares_[rater], race}, ledger);
            std::set<ItemId> shown;
            for (const Trial& trial : make_plan(design, ledger, rater + 10 * done.size())) {
                const auto panes = static_cast<int>(trial.panes.size());
                for (int pane = 0; pane < panes; ++pane) {
                    const ItemId item = trial.panes[pane].item;
                    entry->second.push_back({rater, item, pane, panes, !shown.insert(item).second});
                }
            }
        }
        return entry->second;
    }

    int models_;
    int prompts_;
    std::vector<Checkpoint> looks_;
    std::vector<std::set<PromptId>> shares_;
    Design design_;
    std::vector<std::vector<PromptId>> stages_;
    std::map<std::pair<std::size_t, std::set<ModelId>>, SimulatedStage> planned_;
};

struct SimulatedRates {
    double false_winner = 0;
    double wrong_choice = 0;
    double decides = 0;
    double scores = 0;
};

SimulatedRates simulate_rates(int models, int prompts, bool race, int studies) {
    SimulatedStudy study(
        models, prompts, rater_leans.size(),
        race ? race_checkpoints(prompts) : std::vector<Checkpoint>{{.prompts = prompts}});
    NormalDraws draw(hash_text(fmt::format("{} {} {}", models, prompts, race)));
    SimulatedRates rates;
    for (int i = 0; i < studies; ++i) {
        std::vector<double> quality(static_cast<std::size_t>(models));
        // With no margin a race never stops at a safe choice, and so has the most chances to err.
        rates.false_winner += study.run(quality, -1, draw).kind == ChoiceKind::winner ? 1 : 0;
        quality[i % models] = just_past_the_margin;
        const SimulatedOutcome close = study.run(quality, default_margin, draw);
        rates.wrong_choice += close.kind != ChoiceKind::open && close.model != i % models ? 1 : 0;
        for (double& each : quality) each = draw(0.35);
        const SimulatedOutcome varied = study.run(quality, default_margin, draw);
        rates.decides += varied.kind != ChoiceKind::open ? 1 : 0;
        rates.scores += varied.scores;
    }
    return {rates.false_winner / studies, rates.wrong_choice / studies, rates.decides / studies,
            rates.scores / studies};
}

// Two equal models, a fixed study, and a look after each addition.
double run_off_false_winners(int first_look, int added, int at_a_time, int strictness,
                             int studies) {
    std::vector<Checkpoint> looks{{.prompts = first_look}};
    for (int prompts = first_look; prompts < first_look + added; prompts += at_a_time) {
        for (Checkpoint look : run_off_checkpoints(prompts, prompts + at_a_time)) {
            look.strictness = std::min(look.strictness, strictness);
            looks.push_back(look);
        }
    }
    SimulatedStudy study(2, first_look + added, 1, looks);
    NormalDraws draw(1);
    int winners = 0;
    for (int i = 0; i < studies; ++i)
        winners += study.run({0, 0}, -1, draw).kind == ChoiceKind::winner ? 1 : 0;
    return static_cast<double>(winners) / studies;
}

// The mean score of a model of this quality, which the ends of the scale pull in.
double mean_score(double quality) {
    constexpr int draws = 200'000;
    NormalDraws draw(2);
    double sum = 0;
    for (int i = 0; i < draws; ++i) {
        const double lean = rater_leans.at(static_cast<std::size_t>(i) % rater_leans.size());
        sum += std::clamp(std::round(3.2 + quality + lean + draw(std::hypot(0.4, 0.27, 0.65))), 1.0,
                          5.0);
    }
    return sum / draws;
}

// How often a model is chosen that fails outright on a share of its shots, and is so good on the
// rest that it is on average just over the margin behind its one rival.
double failing_model_chosen(double fails, int prompts, bool race, int studies) {
    constexpr double rival = 0.3;
    const double wanted = (mean_score(rival) - default_margin - 0.01 - fails) / (1 - fails);
    double low = -1;
    double high = 3;
    while (high - low > 0.002)
        (mean_score((low + high) / 2) < wanted ? low : high) = (low + high) / 2;
    SimulatedStudy study(2, prompts, rater_leans.size(),
                         race ? race_checkpoints(prompts) : std::vector<Checkpoint>{{prompts}});
    NormalDraws draw(3);
    int chosen = 0;
    for (int i = 0; i < studies; ++i) {
        const SimulatedOutcome outcome = study.run({rival, low}, default_margin, draw, fails);
        chosen += outcome.kind != ChoiceKind::open && outcome.model == 1 ? 1 : 0;
    }
    return static_cast<double>(chosen) / studies;
}

// The highest rate that this many studies cannot tell from 5%.
double about_five_per_cent(int studies) { return 0.05 + 2.5 * std::sqrt(0.05 * 0.95 / studies); }

TEST_CASE("in a short simulation, a race of five models keeps its error rates and saves work") {
    constexpr int studies = 300;
    const SimulatedRates race = simulate_rates(5, 30, true, studies);
    CHECK(race.false_winner <= 0.05);
    CHECK(race.wrong_choice <= 0.05);
    CHECK(race.decides >= 0.95);
    CHECK(race.scores <= 0.65 * simulate_rates(5, 30, false, 1).scores);
}

TEST_CASE("in a short simulation, a run-off as a race has fewer false winners than looking again") {
    CHECK(run_off_false_winners(8, 30, 3, run_off_strictness, 600) < 0.05);
    CHECK(run_off_false_winners(8, 30, 3, 1, 600) > 0.08);
}

TEST_CASE("the table of error rates", "[.simulation]") {
    constexpr int studies = 10'000;
    const std::vector<std::pair<int, int>> shapes{{2, 6},  {2, 8},  {2, 15}, {2, 30}, {2, 100},
                                                  {3, 15}, {3, 60}, {5, 8},  {5, 15}, {5, 20},
                                                  {5, 30}, {8, 6},  {8, 30}, {8, 100}};
    for (const auto& [models, prompts] : shapes) {
        const SimulatedRates race = simulate_rates(models, prompts, true, studies);
        const SimulatedRates fixed =
            prompts > first_checkpoint ? simulate_rates(models, prompts, false, studies) : race;
        fmt::print(
            "| {} | {} | {:.1f}% | {:.1f}% | {:.1f}% | {:.0f}% | {:.1f}% | {:.1f}% | {:.1f}% |\n",
            models, prompts, 100 * race.false_winner, 100 * race.wrong_choice, 100 * race.decides,
            100 * race.scores / fixed.scores, 100 * fixed.false_winner, 100 * fixed.wrong_choice,
            100 * fixed.decides);
        CHECK(std::max({race.false_winner, race.wrong_choice, fixed.false_winner,
                        fixed.wrong_choice}) <= about_five_per_cent(studies));
    }
}

TEST_CASE("the table of run-offs", "[.simulation]") {
    constexpr int studies = 10'000;
    for (const auto& [first, added, at_a_time] :
         {std::tuple(8, 12, 3), {8, 30, 3}, {8, 30, 1}, {8, 90, 3}, {30, 90, 3}}) {
        const double as_a_race =
            run_off_false_winners(first, added, at_a_time, run_off_strictness, studies);
        const double unguarded = run_off_false_winners(first, added, at_a_time, 1, studies);
        fmt::print("| {} | {} | {} | {:.1f}% | {:.1f}% |\n", first, added, at_a_time,
                   100 * as_a_race, 100 * unguarded);
        CHECK(as_a_race < 0.07);
    }
}

TEST_CASE("the table of outright failures", "[.simulation]") {
    constexpr int studies = 10'000;
    for (const double fails : {0.05, 0.1, 0.2, 0.3}) {
        fmt::print("| {:.0f}% |", 100 * fails);
        for (const auto& [prompts, race] :
             {std::pair(8, false), {15, false}, {30, false}, {30, true}}) {
            const double chosen = failing_model_chosen(fails, prompts, race, studies);
            fmt::print(" {:.1f}% |", 100 * chosen);
            CHECK(chosen < 0.09);
        }
        fmt::print("\n");
    }
}

}  // namespace
}  // namespace clipjury
