#include "report/scorecard.hpp"

#include <fmt/core.h>

#include <map>

#include "report/made_up.hpp"

using namespace clipjury;
using namespace clipjury::testing;

namespace {

using Names = std::vector<std::string>;

// One prompt on the standard rubric. A score of 0 has no row.
Evidence one_prompt(const std::map<std::string, std::vector<int>>& models) {
    const Rubric rubric = standard_rubric();
    std::string rows;
    for (const auto& [model, scores] : models) {
        for (std::size_t i = 0; i < scores.size(); ++i) {
            if (scores[i] > 0)
                rows += fmt::format("r,{},p,,{},{}\n", model, rubric.axes[i].id, scores[i]);
        }
    }
    return evidence_from_csv(rows, rubric);
}

Evidence worked_example(int audio_of_a = 2) {
    return one_prompt(
        {{"A", {5, 3, 3, audio_of_a, 4}}, {"B", {3, 5, 4, 4, 2}}, {"C", {4, 4, 4, 3, 4}}});
}

Names order_of(const Scorecard& card) {
    Names names;
    for (const ModelResult& model : card.models) names.push_back(model.name);
    return names;
}

}  // namespace

TEST_CASE("the worked example gives 3.55, 3.75 and 3.85, and no verdict from one prompt") {
    const Scorecard card = make_scorecard(worked_example());
    CHECK(order_of(card) == Names{"C", "B", "A"});
    CHECK(*card.models[0].score == Approx(3.85));
    CHECK(*card.models[1].score == Approx(3.75));
    CHECK(*card.models[2].score == Approx(3.55));
    CHECK_FALSE(card.models[0].interval);
    CHECK_FALSE(card.winner);
    CHECK(card.contenders == Names{"C", "B", "A"});
    CHECK(card.verdict.title == "Too few prompts to tell.");
}

TEST_CASE("no audio is not a 1, and the rank uses the axes that all models have") {
    const Scorecard card = make_scorecard(worked_example(0));
    CHECK(order_of(card) == Names{"C", "A", "B"});
    CHECK(*result_of(card, "A").score == Approx(325.0 / 85));
    CHECK(result_of(card, "A").dropped_axes == Names{"audio_sync"});
    CHECK(*result_of(card, "B").score == Approx(3.75));
    CHECK(*result_of(card, "B").shared_score == Approx(315.0 / 85));
    CHECK_THAT(lines_of(card.notes),
               ContainsSubstring("Prompt adherence 35%, Subject consistency 29%, Motion artefacts "
                                 "24% and Seed variance 12%"));
}

TEST_CASE("bad sound makes a clip unusable, though a rival is silent") {
    const Scorecard card =
        make_scorecard(one_prompt({{"A", {5, 5, 5, 1, 5}}, {"B", {3, 3, 3, 0, 3}}}));
    CHECK(result_of(card, "A").usable == ClipCount{0, 1});
    CHECK(result_of(card, "B").usable == ClipCount{1, 1});
}

TEST_CASE("a fatal flaw that the total forgives stands beside it") {
    Evidence evidence = one_prompt({{"A", {1, 5, 5, 5, 5}}, {"B", {3, 3, 3, 3, 1}}});
    evidence.models[0].price = evidence.models[1].price = 2;
    const Scorecard card = make_scorecard(evidence);
    CHECK(*card.models[0].score == Approx(3.8));
    CHECK(card.models[0].weakest_axis == 0);
    CHECK(card.models[0].usable == ClipCount{0, 1});
    CHECK_FALSE(card.models[0].cost_per_usable_clip);
    CHECK(card.models[1].cost_per_usable_clip == 2);  // The seeds axis is not about one clip.

    evidence.rubric.axes[1].usable = 4;
    CHECK(make_scorecard(evidence).models[1].usable == ClipCount{0, 1});
}

TEST_CASE("with no spread in the differences there is no plain t test") {
    const Scorecard card = make_scorecard(evidence_from_totals({{5, 4, 3}, {4, 3, 2}}));
    CHECK(card.models[0].interval);
    CHECK_FALSE(card.pairs.at(0).interval);
    CHECK_FALSE(card.pairs.at(0).p_holm);
    CHECK_FALSE(card.winner);
    CHECK(card.pairs.at(0).bounds);
}

TEST_CASE("ties share a rank, and the next rank is skipped") {
    const Scorecard card = make_scorecard(evidence_from_totals({{2}, {3}, {3 + 1e-12}}));
    CHECK(order_of(card) == Names{"B", "C", "A"});
    CHECK(card.models[1].rank == 1);
    CHECK(card.models[2].rank == 3);
    CHECK_THAT(card.verdict.headline, ContainsSubstring("take B. It is level with C."));
}

TEST_CASE("a tipping point is the weight at which the leader is caught") {
    // C leads B by 10 in weighted points. B gains 1 for each point of subject consistency, and 2
    // for each point taken from seed variance.
    const Scorecard card = make_scorecard(worked_example());
    std::map<std::size_t, TippingPoint> by_axis;
    for (const TippingPoint& point : card.tipping_points) by_axis[point.axis] = point;
    CHECK(by_axis.at(1).weight == Approx(35));
    CHECK(by_axis.at(4).weight == Approx(5));
    CHECK(by_axis.at(4).new_leader == "B");
    CHECK_FALSE(by_axis.contains(2));
    CHECK(card.tipping_points.front().axis == 4);
}

TEST_CASE("a what-if changes the totals and says that it is one") {
    const Evidence evidence = worked_example();
    const Scorecard card = make_scorecard(
        evidence,
        {.what_if = parse_what_if("Subject consistency = 50, seed_variance=0", evidence.rubric)});
    CHECK(card.models[0].name == "B");
    CHECK(*card.models[0].score == Approx(480.0 / 115));
    CHECK(card.verdict.headline.starts_with("What-if"));
    CHECK_THAT(lines_of(card.labels),
               ContainsSubstring("Subject consistency at 43% instead of 25%"));
}

TEST_CASE("a what-if that makes no sense is refused") {
    const Rubric rubric = rubric_of({{"a", 1}});
    CHECK_THROWS_WITH(parse_what_if("", rubric), ContainsSubstring("axis=weight"));
    CHECK_THROWS_WITH(parse_what_if("a=1,5", rubric), ContainsSubstring("axis=weight"));
    CHECK_THROWS_WITH(parse_what_if("b=1", rubric), ContainsSubstring("which has a"));
    CHECK_THROWS_WITH(parse_what_if("a=-1", rubric), ContainsSubstring("from 0"));
    CHECK_THROWS_WITH(parse_what_if("a=1,A=2", rubric), ContainsSubstring("two weights"));
    CHECK_THROWS_WITH(make_scorecard(evidence_from_totals({{3}}), {.what_if = {{"value", 0}}}),
                      ContainsSubstring("no weight"));
}

TEST_CASE("models with no axis in common have scores and no rank") {
    const Scorecard card = make_scorecard(one_prompt({{"A", {5, 0}}, {"B", {0, 2}}}));
    CHECK(result_of(card, "B").score == 2);
    CHECK_FALSE(card.ranked());
}

TEST_CASE("an older study is compared on the prompts that count in both") {
    Evidence now = evidence_from_totals({{4, 5, 5, 1, 1}, {2, 2, 2, 2, 2}});
    Evidence older = evidence_from_totals({{3, 3, 2, 5}});
    now.prompts[3].text = "A cat.";
    older.prompts[3].text = "A dog.";
    const StudyComparison against = *make_scorecard(now, {.against = older}).against;
    CHECK(against.prompts == Names{"p1", "p2", "p3"});
    CHECK(against.reworded_prompts == Names{"p4"});
    CHECK(*against.models.at(0).before == Approx(8.0 / 3));
    CHECK(*against.models.at(0).now == Approx(14.0 / 3));
    CHECK(against.models.at(0).interval->high == Approx(4.484138));
    CHECK_FALSE(against.models.at(1).before);

    older.ratings.clear();
    CHECK_THROWS_WITH(make_scorecard(now, {.against = older}), ContainsSubstring("in common"));
    older.rubric.axes[0].weight = 2;
    CHECK_THROWS_WITH(make_scorecard(now, {.against = older}),
                      ContainsSubstring("different rubrics"));
}
