#include "report/compute/statistics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/random.hpp"
#include "report/made_up.hpp"
#include "shims/rapidcheck.hpp"

using namespace clipjury;
using namespace clipjury::testing;

namespace {

using Units = std::vector<std::vector<double>>;

// Alpha by its definition: visit every pair of scores, within units and over all of them.
[[maybe_unused]] double alpha_by_definition(const Units& units, AlphaMetric metric) {
    std::vector<double> all;
    for (const auto& unit : units) {
        if (unit.size() > 1) all.insert(all.end(), unit.begin(), unit.end());
    }
    const auto distance = [&](double a, double b) {
        if (metric == AlphaMetric::interval) return (a - b) * (a - b);
        double between = 0;
        for (const double score : all) {
            if (score == a || score == b) between += 0.5;
            if (score > std::min(a, b) && score < std::max(a, b)) between += 1;
        }
        return a == b ? 0 : between * between;
    };
    const auto over_pairs = [&](const std::vector<double>& scores) {
        double sum = 0;
        for (const double a : scores) {
            for (const double b : scores) sum += distance(a, b);
        }
        return scores.size() < 2 ? 0 : sum / static_cast<double>(scores.size() - 1);
    };
    double observed = 0;
    for (const auto& unit : units) observed += over_pairs(unit);
    return 1 - observed / over_pairs(all);
}

// Equal models with whole scores on three weighted axes. A prompt is easy or hard for all, suits
// each model more or less, and each score has noise. All are symmetric, so the true mean is 3.
Evidence simulated_study(Shuffler& dice, int models, int prompts) {
    const auto wobble = [&] {
        return static_cast<double>(dice.below(1001) + dice.below(1001)) / 1000 - 1;
    };
    Evidence evidence{.rubric = rubric_of({{"a", 31}, {"b", 24}, {"c", 17}})};
    for (int model = 0; model < models; ++model) evidence.models.push_back({std::to_string(model)});
    for (int prompt = 0; prompt < prompts; ++prompt) {
        evidence.prompts.push_back({std::to_string(prompt)});
        const double ease = wobble();
        for (const Entrant& model : evidence.models) {
            const double fit = wobble();
            for (const Axis& axis : evidence.rubric.axes) {
                const double score =
                    std::clamp(std::round(3 + ease + fit + 1.5 * wobble()), 1.0, 5.0);
                evidence.ratings.push_back(
                    {"r", {model.name, std::to_string(prompt), "", axis.id}, score});
            }
        }
    }
    return evidence;
}

}  // namespace

TEST_CASE("Student's t agrees with the printed table and the closed form for three values") {
    const auto test = student_t(std::vector<double>{1, 2, 3});
    REQUIRE(test);
    CHECK(test->interval.high == Approx(2 + 4.302653 / std::sqrt(3)));
    CHECK(test->interval.low == Approx(2 - 4.302653 / std::sqrt(3)));
    CHECK(test->p == Approx(1 - std::sqrt(12.0 / 14)));
}

TEST_CASE("there is no interval below three values or with no spread") {
    CHECK_FALSE(student_t(std::vector<double>{1, 2}));
    CHECK_FALSE(student_t(std::vector<double>{0.3, 0.1 + 0.2, 0.3}));
}

TEST_CASE("Holm's adjustment steps down, never decreases and stops at 1") {
    const auto adjusted = holm_adjusted(std::vector{0.04, 0.01, 0.035, 0.6, 0.7});
    const std::vector expected{0.14, 0.05, 0.14, 1.0, 1.0};
    for (std::size_t i = 0; i < expected.size(); ++i) CHECK(adjusted[i] == Approx(expected[i]));
}

#ifdef HAVE_RAPIDCHECK
TEST_CASE("alpha equals its definition, with any scores missing") {
    CHECK(rc::check([] {
        const auto score = rc::gen::cast<double>(rc::gen::resize(100, rc::gen::inRange(1, 6)));
        Units units = *rc::gen::resize(
            6, rc::gen::container<Units>(rc::gen::container<std::vector<double>>(score)));
        units.push_back({1, 2});
        for (const auto metric : {AlphaMetric::ordinal, AlphaMetric::interval}) {
            RC_ASSERT(std::abs(*krippendorff_alpha(units, metric) -
                               alpha_by_definition(units, metric)) < 1e-9);
        }
    }));
    CHECK_FALSE(krippendorff_alpha({{1}, {5}}, AlphaMetric::ordinal));
    CHECK_FALSE(krippendorff_alpha({{4, 4}, {4, 4}}, AlphaMetric::interval));
}
#endif

TEST_CASE("in simulation, intervals cover 95% and equal models seldom get a winner") {
    constexpr int studies = 2000;
    const int models = GENERATE(2, 4);
    const int prompts = GENERATE(3, 5, 10);
    Shuffler dice(static_cast<std::uint64_t>(models) * 100 + static_cast<std::uint64_t>(prompts));
    double covered = 0;
    double pairs_covered = 0;
    double winners = 0;
    for (int i = 0; i < studies; ++i) {
        const Scorecard card = make_scorecard(simulated_study(dice, models, prompts));
        const auto covers = [](const std::optional<ScoreInterval>& interval, double truth) {
            return interval && interval->low <= truth && truth <= interval->high ? 1.0 : 0.0;
        };
        for (const ModelResult& model : card.models) covered += covers(model.interval, 3) / models;
        for (const PairResult& pair : card.pairs) {
            pairs_covered += covers(pair.interval, 0) / static_cast<double>(card.pairs.size());
        }
        winners += card.winner ? 1 : 0;
    }
    INFO(fmt::format("{} models, {} prompts: coverage {:.4f}, of pairs {:.4f}, winners {:.4f}",
                     models, prompts, covered / studies, pairs_covered / studies,
                     winners / studies));
    CHECK(covered / studies == Approx(0.95).margin(0.02));
    CHECK(pairs_covered / studies == Approx(0.95).margin(0.02));
    CHECK(winners / studies <= 0.05);
}
