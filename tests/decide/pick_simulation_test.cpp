// Simulated raters go through the trial plan that the window uses. docs/reference/picks.md quotes
// the figures of the long run: test_decide "[picks-measured]".
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/random.hpp"
#include "decide/picks/pick_plan.hpp"
#include "support/support.hpp"

namespace clipjury::testing {
namespace {

using Qualities = std::vector<std::vector<double>>;  // By model, and then by prompt or case.

// The standard distributions differ between libraries.
struct PickDice {
    double uniform() { return (static_cast<double>(random.below(1 << 30)) + 0.5) / (1 << 30); }
    double normal(double spread) {
        const double radius = std::sqrt(-2 * std::log(uniform()));
        return spread * radius * std::cos(2 * std::numbers::pi * uniform());
    }

    Shuffler random;
};

PickField full_field(std::size_t models, std::size_t cases) {
    PickField field{.models = models, .cases = std::vector<PickCase>(cases)};
    for (PickCase& each : field.cases) {
        for (std::size_t model = 0; model < models; ++model) each.entries[model].look = model;
    }
    return field;
}

// The rater favours the first pane, and sees no difference if all are within 0.4 of the best.
std::optional<std::size_t> simulated_answer(const PickTrial& trial, const Qualities& clips,
                                            double favour, PickDice& dice) {
    std::vector<double> seen;
    seen.reserve(trial.models.size());
    for (const auto& [model, pane] : trial.models)
        seen.push_back(clips[model][trial.case_number] + dice.normal(0.4) +
                       (pane == 0 ? favour : 0));
    const auto [worst, best] = std::ranges::minmax_element(seen);
    return *best - *worst > 0.4 ? std::optional<std::size_t>(best - seen.begin()) : std::nullopt;
}

// It stops as soon as the plan has no more to ask, so it looks after every pick.
PickStanding pick_through(const PickField& field, const Qualities& clips, int most_trials,
                          double favour, PickDice& dice) {
    PickHistory history(field.models);
    for (int done = 0; done < most_trials; ++done) {
        const auto trial = next_pick_trial(field, history, dice.random.below(1 << 30));
        if (!trial) break;
        history.add(trial->case_number,
                    trial->answered(simulated_answer(*trial, clips, favour, dice)), true);
    }
    return pick_standing(history.everyone, field.margin);
}

// Twelve checkpoints along a training curve, on eight prompts with three seeds.
bool sweep_ends_near_the_best(PickDice& dice) {
    constexpr std::size_t models = 12;
    constexpr std::size_t prompts = 8;
    const PickField field = full_field(models, prompts * 3);
    const double peak = 0.3 + 0.6 * dice.uniform();
    std::vector<double> quality(models);
    Qualities levels(models, std::vector<double>(prompts));
    Qualities clips(models);
    for (std::size_t model = 0; model < models; ++model) {
        quality[model] =
            -3 * std::pow(static_cast<double>(model) / (models - 1) - peak, 2) + dice.normal(0.1);
        for (double& fit : levels[model]) fit = dice.normal(0.3);
        const double mean = std::reduce(levels[model].begin(), levels[model].end()) / prompts;
        for (double& level : levels[model]) level += quality[model] - mean;
        for (std::size_t each = 0; each < field.cases.size(); ++each)
            clips[model].push_back(levels[model][each % prompts] + dice.normal(0.4));
    }
    const std::size_t choice = pick_through(field, clips, 40, 0.2, dice).choice;
    const auto best = static_cast<std::size_t>(std::ranges::max_element(quality) - quality.begin());
    // The true lead: two clips and two looks at them add a spread of 0.8.
    const auto chance_above = [](double gap) {
        return std::erfc((0.4 - gap) / 0.8 / std::numbers::sqrt2) / 2;
    };
    double lead = 0;
    for (std::size_t prompt = 0; prompt < prompts; ++prompt) {
        const double gap = levels[best][prompt] - levels[choice][prompt];
        lead += (chance_above(gap) - chance_above(-gap)) / prompts;
    }
    return lead <= field.margin;
}

// The rater's liking for one pane is larger than any difference that they usually see.
bool equals_get_a_winner(PickDice& dice) {
    PickField field = full_field(2, 60);
    field.margin = 0;  // With any more, picking would stop at a safe choice, before any winner.
    Qualities clips(2, std::vector<double>(field.cases.size()));
    for (std::vector<double>& model : clips) {
        for (double& clip : model) clip = dice.normal(0.4);
    }
    return pick_through(field, clips, 60, 1, dice).kind == ChoiceKind::winner;
}

double share_of_studies(int studies, bool (*happens)(PickDice&)) {
    PickDice dice{Shuffler(1)};
    int count = 0;
    for (int study = 0; study < studies; ++study) count += happens(dice) ? 1 : 0;
    return static_cast<double>(count) / studies;
}

TEST_CASE("forty picks over twelve checkpoints usually end within the margin of the best") {
    // Two standard errors below the 90% that the long run must reach.
    CHECK(share_of_studies(100, sweep_ends_near_the_best) >= 0.84);
}

TEST_CASE("a rater who favours one pane seldom makes a winner of two equal models") {
    CHECK(share_of_studies(200, equals_get_a_winner) <= 0.05);
}

TEST_CASE("picks end within the margin in nine sweeps of ten", "[.][picks-measured]") {
    CHECK(share_of_studies(4000, sweep_ends_near_the_best) >= 0.9);
}

TEST_CASE("picks name a false winner in under one study of twenty", "[.][picks-measured]") {
    CHECK(share_of_studies(4000, equals_get_a_winner) <= 0.05);
}

TEST_CASE("a baseline is in every trial, and a rival leaves once it has passed or failed") {
    PickField field = full_field(5, 40);
    field.baseline = 2;
    PickHistory history(field.models);
    std::vector<int> shown(field.models);
    for (std::uint64_t seed = 0; const auto trial = next_pick_trial(field, history, seed); ++seed) {
        std::optional<std::size_t> best;
        for (const auto& [model, pane] : trial->models) {
            ++shown[model];
            if (model == 2) best = pane;
        }
        REQUIRE(best);
        history.add(trial->case_number, trial->answered(best), true);
    }
    CHECK(picks_are_settled(field, history.everyone));
    for (const std::size_t rival : {0U, 1U, 3U, 4U}) CHECK(shown[rival] == 10);
}

TEST_CASE("a batch for a pack gives the models equal turns") {
    const PickField field = full_field(12, 24);
    std::vector<int> shown(field.models);
    for (const PickTrial& trial : pick_trial_batch(field, PickHistory(field.models), 42, 7)) {
        for (const auto& [model, pane] : trial.models) ++shown[model];
    }
    CHECK(shown == std::vector(field.models, 14));
}

}  // namespace
}  // namespace clipjury::testing
