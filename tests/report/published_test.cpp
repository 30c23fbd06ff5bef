// Against results that were computed elsewhere. These run where the outside ratings are present.
#include <algorithm>

#include "core/formats/csv.hpp"
#include "report/compute/race.hpp"
#include "report/input/scores_csv.hpp"
#include "report/made_up.hpp"

using namespace clipjury;
using namespace clipjury::testing;

TEST_CASE("the Video-Bench ratings give the results that SciPy gave", "[shared]") {
    const auto scores = shared("ratings/videobench_small.csv");
    const Scorecard card =
        make_scorecard(read_scores_csv(scores, rubric_of({{"video_text_consistency", 30},
                                                          {"imaging_quality", 25},
                                                          {"aesthetic_quality", 20}})));
    const CsvTable expected(
        read_text(shared("ratings/videobench_small.expected.csv")), "expected",
        {.required = {"model", "minus", "estimate", "t95_lo", "t95_hi", "p", "p_holm"}});
    REQUIRE(expected.size() == card.models.size() + card.pairs.size());
    for (std::size_t row = 0; row < expected.size(); ++row) {
        const auto is = [&](const char* column) {
            return Approx(*expected.number(row, column, -9, 9)).epsilon(0).margin(1e-8);
        };
        const std::string& a = expected.text(row, "model");
        const std::string& b = expected.text(row, "minus");
        CAPTURE(a, b);
        if (b.empty()) {
            const ModelResult& model = result_of(card, a);
            CHECK(*model.score == is("estimate"));
            CHECK(model.interval->low == is("t95_lo"));
            CHECK(model.interval->high == is("t95_hi"));
            continue;
        }
        const auto pair = std::ranges::find_if(card.pairs, [&](const PairResult& found) {
            return std::minmax(found.a, found.b) == std::minmax(a, b);
        });
        REQUIRE(pair != card.pairs.end());
        const bool flipped = pair->a != a;
        CHECK((flipped ? -pair->difference : pair->difference) == is("estimate"));
        CHECK((flipped ? -pair->interval->high : pair->interval->low) == is("t95_lo"));
        CHECK((flipped ? -pair->interval->low : pair->interval->high) == is("t95_hi"));
        CHECK(*pair->p == is("p"));
        CHECK(*pair->p_holm == is("p_holm"));
    }
    CHECK_FALSE(card.winner);
    CHECK(card.contenders == std::vector<std::string>{"gen3", "cogvideox5b", "kling"});

    const std::vector<std::pair<double, double>> alphas{
        {0.580136, 0.637413}, {-0.072405, -0.055353}, {0.062874, 0.087712}};
    for (std::size_t axis = 0; axis < alphas.size(); ++axis) {
        CHECK(*card.agreement.at(axis).alpha_ordinal ==
              Approx(alphas[axis].first).epsilon(0).margin(5e-7));
        CHECK(*card.agreement.at(axis).alpha_interval ==
              Approx(alphas[axis].second).epsilon(0).margin(5e-7));
    }
}

TEST_CASE("Krippendorff's own example, with one model and missing values, gives his alpha",
          "[shared]") {
    const auto scores = shared("ratings/krippendorff_4x12.csv");
    const Scorecard card = make_scorecard(read_scores_csv(scores, rubric_of({{"value", 1}})));
    CHECK(*card.agreement.at(0).alpha_ordinal == Approx(0.815388).epsilon(0).margin(5e-7));
    CHECK(*card.agreement.at(0).alpha_interval == Approx(0.849107).epsilon(0).margin(5e-7));
    CHECK_FALSE(card.winner);
}

TEST_CASE("on the Video-Bench ratings gen3 leads, pika is out, and the rest is open", "[shared]") {
    const Evidence evidence = read_scores_csv(
        shared("ratings/videobench_small.csv"),
        rubric_of(
            {{"video_text_consistency", 30}, {"imaging_quality", 25}, {"aesthetic_quality", 20}}));
    const auto near = [](double value) { return Approx(value).epsilon(0).margin(1e-6); };
    const Scorecard fixed = make_scorecard(evidence);
    CHECK((fixed.choice->model == "gen3" && fixed.choice->kind == ChoiceKind::open));
    CHECK(*result_of(fixed, "gen3").max_loss == near(0.370806));
    CHECK(*result_of(fixed, "cogvideox5b").max_loss == near(0.633029));
    CHECK(*result_of(fixed, "kling").max_loss == near(0.777473));
    CHECK(*result_of(fixed, "pika").max_loss == near(1.325621));

    const Scorecard race = make_scorecard(replay_as_race(evidence));
    CHECK(result_of(race, "pika").out_at == 9);
    CHECK(race.choice->kind == ChoiceKind::open);
    CHECK(*result_of(race, "gen3").max_loss == near(0.455554));
}
