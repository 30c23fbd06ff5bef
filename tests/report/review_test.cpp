// What is picked out of a scorecard as evidence. The expected values are simple sums.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "report/made_up.hpp"
#include "report/review/evidence_words.hpp"
#include "report/review/leaders.hpp"
#include "report/review/pictures.hpp"
#include "report/review/review.hpp"
#include "report/review/what_if.hpp"

using namespace clipjury;
using namespace clipjury::testing;

namespace {

using Positions = std::vector<std::size_t>;

// A means 4, B 3.5 and C 1.33, and C is ruled out.
Evidence two_leaders_and_a_straggler() {
    return evidence_from_totals({{5, 4, 2, 4, 5, 4}, {4, 4, 5, 2, 3, 3}, {1, 1, 1, 2, 1, 2}});
}

}  // namespace

TEST_CASE("the prompts that separate the leaders are the widest gaps, whoever is ahead") {
    const Scorecard card = make_scorecard(two_leaders_and_a_straggler());
    CHECK(leading_models(card) == Positions{0, 1});
    CHECK(separating_prompts(card, 3) == Positions{2, 3, 4});
    CHECK(separating_prompts(card, 9) == Positions{2, 3, 4, 0, 5});
    CHECK(separating_prompts(make_scorecard(evidence_from_totals({{3, 4}, {3, 4}})), 3).empty());
    CHECK(separating_prompts(make_scorecard(evidence_from_totals({{3, 4}})), 3).empty());
    CHECK(separating_prompts(make_scorecard(MadeUpStudy{}.evidence()), 3).empty());
}

TEST_CASE("a model wins where it is best alone, and loses where a rival is ahead") {
    const Scorecard card = make_scorecard(two_leaders_and_a_straggler());
    const std::vector<ModelProfile> profiles = model_profiles(card);
    const auto written = [](const Balance& balance) {
        std::string text = balance.summary;
        for (const auto& [on, gap] : balance.lines) text += fmt::format("; {} {}", on, gap);
        return text;
    };
    CHECK(written(word_wins(card, profiles[0])) ==
          "Ahead on 4 of 6 prompts; Axis: value 0.50 ahead of B; Prompt: p4 2.00 ahead of B; "
          "Prompt: p5 2.00 ahead of B");
    CHECK(written(word_losses(card, profiles[0])) ==
          "Behind on 1 of 6 prompts; Prompt: p3 3.00 behind B");
    CHECK(written(word_wins(card, profiles[2])) == "Ahead on 0 of 6 prompts");
}

TEST_CASE("best and worst shots are a model's extreme prompts, each with its extreme seed") {
    Evidence evidence = MadeUpStudy{.prompts = 5, .rubric = rubric_of({{"value", 1}})}.evidence();
    score_as(evidence, "ann", [](const Subject& subject) {
        const std::array by_prompt{3.0, 4.0, 2.0, 3.5, 2.5};
        const std::array by_seed{0.0, 1.0, -1.0};
        return subject.model == "B"
                   ? 1
                   : by_prompt.at(subject.prompt[1] - '1') + by_seed.at(subject.seed[0] - '1');
    });
    const Scorecard card = make_scorecard(evidence);
    const ModelProfile profile = model_profiles(card).front();
    REQUIRE(profile.best.size() == 2);
    REQUIRE(profile.worst.size() == 2);
    CHECK(profile.best[0].clip == ClipName{"A", "p2", "2"});
    CHECK(profile.best[0].total == Approx(4));
    CHECK(profile.best[1].clip == ClipName{"A", "p4", "2"});
    CHECK(profile.worst[0].clip == ClipName{"A", "p3", "3"});
    CHECK(profile.worst[1].clip == ClipName{"A", "p5", "3"});
    CHECK(leader_comparisons(card).front().clips.front() == ClipName{"A", "p2", "1"});
}

TEST_CASE("no score is both a best shot and a worst") {
    using Totals = std::vector<double>;
    const auto ends = [](const Totals& totals) {
        const ModelProfile profile =
            model_profiles(make_scorecard(evidence_from_totals({totals}))).at(0);
        std::pair<Totals, Totals> found;
        for (const ProfileShot& shot : profile.best) found.first.push_back(shot.total);
        for (const ProfileShot& shot : profile.worst) found.second.push_back(shot.total);
        return found;
    };
    CHECK(ends({3}) == std::pair(Totals{3}, Totals{}));
    CHECK(ends({3, 3, 3, 3}) == std::pair(Totals{3}, Totals{}));
    CHECK(ends({3, 2, 4}) == std::pair(Totals{4}, Totals{2}));
    CHECK(ends({3, 5, 3, 3}) == std::pair(Totals{5}, Totals{3}));
    CHECK(ends({3, 5, 4, 3}) == std::pair(Totals{5, 4}, Totals{3, 3}));
}

TEST_CASE("each tag has its leader, and a tie names both") {
    Evidence evidence = two_leaders_and_a_straggler();
    evidence.prompts[0].tags = {"People"};
    evidence.prompts[1].tags = {"product"};
    evidence.prompts[2].tags = {"people", "PEOPLE"};
    const ReportSection section = tags_section(make_scorecard(evidence));
    using Cells = std::vector<std::string>;
    CHECK(section.columns[0].cells == Cells{"People", "product"});
    CHECK(section.columns[1].cells == Cells{"2", "1"});
    CHECK(section.columns[2].cells == Cells{"B", "A and B"});
    CHECK(section.columns[3].cells == Cells{"4.50", "4.00"});
    CHECK(section.columns[4].cells == Cells{"1.00 over A", "3.00 over C"});
    CHECK(tags_section(make_scorecard(two_leaders_and_a_straggler())).empty());
}

TEST_CASE("a model that left a race has no shots or leads on the prompts after that") {
    Evidence evidence = two_leaders_and_a_straggler();
    evidence.prompts[5].tags = {"late"};
    Scorecard card = make_scorecard(evidence);
    card.models[0].shown_totals.resize(3);
    CHECK(separating_prompts(card, 9) == Positions{2, 0});
    CHECK(tag_leaders(card).at(0).models == Positions{1});
    CHECK(model_profiles(card)[0].prompts_scored == 3);
}

TEST_CASE("the marks that say most are pictured first, and all are counted by fault") {
    Evidence evidence = two_leaders_and_a_straggler();
    const Subject subject{"B", "p1", "", "value"};
    evidence.marks = {{.subject = subject, .frame = 1, .fault = Fault::warp},
                      {.subject = subject, .frame = 2, .note = "hand", .fault = Fault::limb},
                      {.subject = subject, .frame = 3, .fault = Fault::limb, .box = Region{}},
                      {.subject = subject, .frame = 4}};
    const Scorecard card = make_scorecard(evidence);
    CHECK(model_profiles(card)[1].marks == Positions{2, 1, 0, 3});
    CHECK(word_faults(card.models[1]) == "4 marks: limb 2 and warp 1");
}

TEST_CASE("the review's grid has every prompt, with totals where the prompt counts") {
    Evidence evidence = evidence_from_totals({{1, 2, 3}, {4, 5}});
    evidence.marks = {{.subject = {"A", "p3", "", "value"}}};
    const Review review(evidence);
    REQUIRE(review.rows().size() == 3);
    CHECK(review.rows()[1].cells[0].total == 5);
    CHECK(review.rows()[1].cells[1].total == 2);
    CHECK_FALSE(review.rows()[2].cells[1].total);
    CHECK(review.rows()[2].cells[1].marks == 1);
    CHECK(review.opinions({"A", "p3"}).axes.at(0).scores.at(0) == 3);
}

TEST_CASE("the review's lists start where there is most to argue over") {
    Evidence evidence = two_leaders_and_a_straggler();
    evidence.ratings.push_back({"s", {"B", "p1", "", "value"}, 2});
    evidence.ratings.push_back({"s", {"C", "p2", "", "value"}, 5});
    evidence.marks = {
        {.rater = "r", .subject = {"B", "p2"}, .frame = 4},
        {.rater = "s", .subject = {"C", "p1"}, .frame = 9, .note = "hand", .fault = Fault::limb}};
    const Review review(evidence);
    const auto& [disagreements, worst, marks] = review.lists();
    REQUIRE(disagreements.stops.size() == 2);
    CHECK(disagreements.stops[0].clip == ClipName{"C", "p2"});
    CHECK(disagreements.stops[0].reason == "value: r gave 1 and s gave 5");
    CHECK(worst.title == "Where A is worst");
    CHECK(worst.stops.at(0).clip == ClipName{"A", "p3"});
    CHECK(worst.stops.at(0).reason == "Scored 2.00, where B scored 5.00");
    CHECK(worst.stops.back().reason == "Scored 4.00, and no rival did better");
    CHECK(marks.stops.at(0).frame == 9);
    CHECK(marks.stops.at(0).reason == "Limb at frame 9, by s: hand");
}

TEST_CASE("a clip's opinions are its own seed's, and those on its seeds together") {
    Evidence evidence = MadeUpStudy{}.evidence();
    score_as(evidence, "ann",
             [](const Subject& s) { return s.seed.empty() ? 5 : s.seed[0] - '0'; });
    score_as(evidence, "bob",
             [](const Subject& s) { return s.axis == "prompt_adherence" ? 4 : 0; });
    const ClipOpinions opinions = Review(evidence).opinions({"B", "p2", "2"});
    CHECK(opinions.raters == std::vector<std::string>{"ann", "bob"});
    REQUIRE(opinions.axes.size() == evidence.rubric.axes.size());
    for (std::size_t i = 0; i < opinions.axes.size(); ++i) {
        const Axis& axis = evidence.rubric.axes[i];
        CHECK(opinions.axes[i].scores[0] == (axis.scope == Scope::seeds ? 5 : 2));
        CHECK(opinions.axes[i].scores[1].has_value() == (axis.id == "prompt_adherence"));
    }
}

TEST_CASE("a what-if ranks anew, and the review's own result stays") {
    const Review review(evidence_from_csv("r,A,p,,x,5\nr,A,p,,y,1\nr,B,p,,x,2\nr,B,p,,y,3\n",
                                          rubric_of({{"x", 1}, {"y", 1}})));
    const Scorecard tried = review.what_if(std::array{1.0, 3.0});
    CHECK(tried.what_if);
    CHECK(tried.models[0].name == "B");
    CHECK(tried.models[0].shared_score == 2.75);
    CHECK(review.card().models[0].name == "A");
    CHECK_THROWS_WITH(review.what_if(std::array{0.0, 0.0}), ContainsSubstring("no weight"));
}

TEST_CASE("a slider moves one share, and the tipping point is where the leader changes") {
    // With x at share s and the others alike, A has 1 + 4s and B has 3 - s: level at 0.4.
    const Review review(evidence_from_csv(
        "r,A,p,,x,5\nr,A,p,,y,1\nr,A,p,,z,1\nr,B,p,,x,2\nr,B,p,,y,3\nr,B,p,,z,3\n",
        rubric_of({{"x", 60}, {"y", 30}, {"z", 10}})));
    const auto tip = std::ranges::find(review.card().tipping_points, 0U, &TippingPoint::axis);
    REQUIRE(tip != review.card().tipping_points.end());
    CHECK(tip->share == Approx(0.4));
    CHECK(tip->new_leader == "B");

    WhatIfWeights weights(review.card());
    weights.set_share(0, 0.41);
    CHECK(review.what_if(weights.values()).models[0].name == "A");
    weights.set_share(0, 0.2);
    CHECK(weights.share(1) == Approx(0.6));
    CHECK(weights.share(2) == Approx(0.2));
    const ReportSection ranking = ranking_section(review.what_if(weights.values()), review.card());
    CHECK(ranking.columns[1].cells == std::vector<std::string>{"B", "A"});
    CHECK(ranking.columns[3].cells == std::vector<std::string>{"2", "1"});
}

TEST_CASE("the sliders cannot take all of the weight away") {
    WhatIfWeights weights(make_scorecard(
        evidence_from_csv("r,A,p,,x,5\nr,A,p,,y,1\n", rubric_of({{"x", 1}, {"y", 1}}))));
    weights.set_share(0, -1);
    weights.set_share(1, 0);
    CHECK(weights.values() == std::vector<double>{0, 1});
    weights.set_share(0, 2);
    CHECK(weights.share(0) == Approx(0.99));
}
