// The expected figures are SciPy's, from the formulas in docs/reference/statistics.md.
#include "report/compute/decision.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "report/compute/race.hpp"
#include "report/formats/writers.hpp"
#include "report/input/scores_csv.hpp"
#include "report/made_up.hpp"

using namespace clipjury;
using namespace clipjury::testing;

namespace {

// Models A, B, ... of these qualities, with scores that wander in a fixed pattern.
Evidence patterned(const std::vector<double>& qualities, int prompts) {
    std::vector<std::vector<double>> totals;
    for (const double quality : qualities) {
        const auto m = static_cast<int>(totals.size());
        std::vector<double>& own = totals.emplace_back();
        for (int p = 0; p < prompts; ++p) {
            const int wander = (7 * p * p + 13 * p * (m + 1) + 5 * m * m + 3 * p * m * m) % 17;
            own.push_back(1 + wander / 16.0 + (p % 3) * 0.5 + quality);
        }
    }
    return evidence_from_totals(totals);
}

void check_losses(const Scorecard& card, const std::vector<double>& expected) {
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const std::string name(1, static_cast<char>('A' + i));
        CAPTURE(name);
        CHECK(result_of(card, name).max_loss.value() ==
              Approx(expected[i]).epsilon(0).margin(1e-8));
    }
}

using Schedule = std::vector<std::pair<int, int>>;

Schedule schedule_of(const std::vector<Checkpoint>& points) {
    Schedule schedule;
    schedule.reserve(points.size());
    for (const Checkpoint& point : points) schedule.emplace_back(point.prompts, point.strictness);
    return schedule;
}

}  // namespace

TEST_CASE("checkpoints fall every three prompts up to 30, and then half as far again") {
    CHECK(schedule_of(race_checkpoints(6)) == Schedule{{6, 1}});
    CHECK(schedule_of(race_checkpoints(7)) == Schedule{{6, 2}, {7, 2}});
    CHECK(schedule_of(race_checkpoints(14)) == Schedule{{6, 4}, {9, 4}, {12, 4}, {14, 2}});
    CHECK(race_checkpoints(30).front().strictness == 5);
    CHECK(race_checkpoints(30).back() == Checkpoint{30, 2});
    CHECK(race_checkpoints(31).back() == Checkpoint{31, 6});
    const Schedule hundred = schedule_of(race_checkpoints(100));
    CHECK(Schedule(hundred.begin() + 8, hundred.end()) ==
          Schedule{{30, 8}, {45, 8}, {67, 8}, {100, 8}});
    CHECK(schedule_of(run_off_checkpoints(8, 15)) == Schedule{{11, 20}, {14, 20}, {15, 20}});
}

TEST_CASE("a fixed study with no winner can still have a safe choice") {
    const Scorecard card = make_scorecard(patterned({1, 0.75, 0.5, 0}, 14));
    check_losses(card, {0.0720845511, 0.6077988368, 0.6970845511, 1.1613702653});
    CHECK_FALSE(card.winner);
    CHECK(card.contenders == std::vector<std::string>{"A", "B"});
    const auto json = nlohmann::json::parse(write_report(card, ReportFormat::json));
    CHECK(json["choice"]["kind"] == "safe");
    CHECK(json["choice"]["model"] == "A");
    CHECK(json["choice"]["margin"] == 0.25);
    CHECK(json["choice"]["prompts"] == 14);
    CHECK(json["choice"]["cheapest"].is_null());
    CHECK(json["models"][3]["out_at"].is_null());
    CHECK_THAT(write_report(card, ReportFormat::table), ContainsSubstring(",A,safe,0.07208455"));
}

TEST_CASE("an open study names its leader and how many prompts would settle it") {
    Evidence evidence = patterned({1, 1, 0.9}, 12);
    const Scorecard card = make_scorecard(evidence);
    check_losses(card, {0.4241225267, 0.3553725267, 0.3782891933});
    CHECK((card.choice->kind == ChoiceKind::open && card.choice->model == "B"));
    CHECK(card.choice->rival == "C");
    CHECK(card.choice->more_prompts == 24);
    evidence.margin = 0.356;
    CHECK(make_scorecard(evidence).choice->kind == ChoiceKind::safe);
}

TEST_CASE("a constant gap has a bound, so the worst model is never the choice") {
    const Scorecard card = make_scorecard(evidence_from_totals({{5, 4, 5}, {4, 3, 4}, {1, 2, 1}}));
    check_losses(card, {1.8684351533, 3.8684351533, 6.2017684866});
    CHECK((card.choice->kind == ChoiceKind::open && card.choice->model == "A"));
    CHECK(result_of(card, "C").beaten_by == "A");
    CHECK(make_scorecard(evidence_from_totals({{1, 1, 1}, {5, 5, 5}})).winner == "B");
}

TEST_CASE("one prompt gives a leader and no bound, and one model gives no choice") {
    const Scorecard card = make_scorecard(evidence_from_totals({{1}, {5}}));
    CHECK((card.choice->kind == ChoiceKind::open && card.choice->model == "B"));
    CHECK_FALSE(card.models[0].max_loss);
    CHECK_FALSE(make_scorecard(evidence_from_totals({{1, 2, 3}})).choice);
}

TEST_CASE("a silent model does not take the audio axis away from the others") {
    const auto with_silent = [](double picture) {
        std::string rows;
        for (int prompt = 0; prompt < 30; ++prompt) {
            rows += fmt::format(
                "r,alpha,{0},,picture,4.8\nr,alpha,{0},,audio,1\nr,bravo,{0},,picture,4\n"
                "r,bravo,{0},,audio,5\nr,silent,{0},,picture,{1}\n",
                prompt, picture);
        }
        return make_scorecard(evidence_from_csv(rows, rubric_of({{"picture", 1}, {"audio", 1}})));
    };
    const Scorecard last = with_silent(2);
    CHECK(last.winner == "bravo");
    CHECK(last.models[0].name == "bravo");
    CHECK(last.pairs[0].difference == Approx(4.5 - 2.9));

    // Alpha beats it by 0.3, it beats bravo by 0.5, and bravo beats alpha by 1.6.
    const Scorecard circle = with_silent(4.5);
    CHECK(circle.contenders == std::vector<std::string>{"silent", "bravo", "alpha"});
    CHECK((circle.choice->kind == ChoiceKind::open && circle.choice->model == "silent"));
}

TEST_CASE("a model is not safe beside a rival that never scored below it") {
    // B is A with one far better shot, which widens B's bounds against C past the margin.
    std::vector<std::vector<double>> totals(3, std::vector<double>(12, 3));
    for (std::size_t prompt = 0; prompt < 12; ++prompt)
        totals[2][prompt] += prompt % 2 == 0 ? -1 : 1;
    totals[1][0] = 5;
    Evidence evidence = evidence_from_totals(totals);
    evidence.margin = 0.665;
    const Scorecard card = make_scorecard(evidence);
    REQUIRE(result_of(card, "A").max_loss < 0.665);
    REQUIRE(result_of(card, "B").max_loss > 0.665);
    CHECK(card.choice->model != "A");
}

TEST_CASE("a race drops beaten models, which keep the figures that they had") {
    const Scorecard card = make_scorecard(replay_as_race(patterned({2, 1, 0}, 12)));
    check_losses(card, {0, 1.6076692985, 2.719703568});
    CHECK(card.winner == "A");
    CHECK(card.choice->prompts == 9);
    CHECK(card.models[1].out_at == 9);
    CHECK(card.models[2].out_at == 6);
    CHECK(card.models[2].prompt_totals.size() == 6);
    CHECK(card.prompts_left_out.at(0).id == "p10");
}

TEST_CASE("a race is stricter than a fixed study, and is one if it has one checkpoint") {
    const Scorecard open = make_scorecard(replay_as_race(patterned({1, 1, 0.9}, 12)));
    check_losses(open, {0.4894737804, 0.4207237804, 0.4436404471});
    CHECK(open.race->checkpoints == std::vector{6, 9, 12});
    check_losses(make_scorecard(replay_as_race(patterned({1, 0.8}, 70))),
                 {0.2451380933, 0.61180476});
    const Scorecard one = make_scorecard(replay_as_race(patterned({0, 1.2}, 6)));
    check_losses(one, {2.2131106122, 0});
    CHECK(one.winner == "B");
    CHECK_FALSE(one.race);
}

TEST_CASE("a run-off starts with the finished study, and then looks every three prompts") {
    Evidence evidence = patterned({1, 0.9, 0}, 38);
    RacePlan plan{.run_off = true};
    for (std::size_t i = 0; i < 8; ++i) plan.planned.push_back(evidence.prompts[i].id);
    evidence.race = std::make_shared<Race>(run_race(evidence, plan).value());
    const Scorecard card = make_scorecard(evidence);
    check_losses(card, {0.2374375233, 0.3559157841, 1.3255310628});
    CHECK(card.race->checkpoints == std::vector{11, 14, 17, 20, 23});
    CHECK(result_of(card, "C").out_at == 8);
}

TEST_CASE("a race needs no scores from a model that is out, and its scores CSV replays") {
    Evidence evidence = patterned({1, 0.75, 0.5, 0}, 14);
    std::erase_if(evidence.ratings, [](const Rating& rating) {
        return rating.subject.model == "D" && std::stoi(rating.subject.prompt.text().substr(1)) > 9;
    });
    const Scratch scratch;
    const std::string csv =
        write_report(make_scorecard(replay_as_race(evidence)), ReportFormat::csv);
    check_losses(make_scorecard(
                     replay_as_race(read_scores_csv(scratch.write("s.csv", csv), evidence.rubric))),
                 {0.1244198176, 0.6601341033, 0.7494198176, 1.5855842644});
}

TEST_CASE("a replay passes over a prompt that a model still in has no score for") {
    Evidence evidence = patterned({1, 1, 0.9}, 13);
    std::erase_if(evidence.ratings, [](const Rating& rating) {
        return rating.subject == Subject{"B", "p13", "", "value"};
    });
    check_losses(make_scorecard(replay_as_race(evidence)),
                 {0.4894737804, 0.4207237804, 0.4436404471});
}

TEST_CASE(
    "a model that misses a requirement is ranked, is never the choice, and puts no other out") {
    Evidence evidence = patterned({2, 1, 0}, 12);
    evidence.models[0].unmet = {"sound"};
    const Scorecard card = make_scorecard(evidence);
    CHECK_FALSE(card.winner);
    CHECK(card.contenders == std::vector<std::string>{"A", "B"});
    CHECK((card.choice->model == "B" && card.choice->kind == ChoiceKind::safe));
    CHECK(result_of(card, "C").beaten_by == "B");

    evidence.models[1].unmet = evidence.models[2].unmet = {"sound"};
    CHECK_FALSE(make_scorecard(evidence).choice);
}

TEST_CASE("costs count attempts and seconds, and a tie goes to the cheaper model") {
    Evidence evidence = MadeUpStudy{.models = {{.name = "A", .price = 3},
                                               {.name = "B", .price = 0.5, .price_per_second = 0.1},
                                               {.name = "C", .price = 0.01}},
                                    .prompts = 20,
                                    .seeds = 1}
                            .evidence();
    for (Delivery& clip : evidence.protocol->deliveries) clip.seconds = 5;
    evidence.protocol->deliveries[1].attempts = 3;
    score_as(evidence, "ann", [](const Subject& s) { return s.model == "C" ? 3 : 4; });
    const Scorecard card = make_scorecard(evidence);
    CHECK(*result_of(card, "B").cost_per_usable_clip == Approx((0.5 + 0.1 * 5) * 22 / 20));
    CHECK((card.choice->model == "B" && card.choice->kind == ChoiceKind::safe));
    CHECK(card.choice->cheapest == "B");
}

TEST_CASE("where raters were spread over the clips, each clip counts with its own mean") {
    const Rubric rubric = rubric_of({{"a", 3}, {"b", 1}});
    std::string rows;
    for (const char* prompt : {"p1", "p2", "p3"}) {
        rows += fmt::format(
            "w1,A,{0},1,a,5\nw2,A,{0},1,a,4\nw3,A,{0},1,a,3\nw4,A,{0},2,a,2\nw5,A,{0},1,b,1\n"
            "w2,B,{0},1,a,2\nw4,B,{0},1,b,4\n",
            prompt);
    }
    const Scorecard card = make_scorecard(evidence_from_csv(rows, rubric));
    CHECK(card.prompts.size() == 3);
    CHECK(*result_of(card, "A").score == Approx((3 * (4 + 2) / 2.0 + 1) / 4));
    CHECK(*result_of(card, "B").score == Approx((3 * 2 + 4) / 4.0));
    CHECK_THAT(lines_of(card.notes),
               ContainsSubstring("spread over the clips") && !ContainsSubstring("not finished"));

    // Here the gap between the models would be the gap between two people.
    CHECK(make_scorecard(evidence_from_csv("ann,A,p1,,a,5\nbob,B,p1,,a,2\n", rubric)).partial);
    // A rater who left early is no crowd either.
    const Scorecard whole = make_scorecard(
        evidence_from_csv("ann,A,p1,,a,5\nann,B,p1,,a,2\nbob,A,p1,,a,1\ncy,B,p1,,a,1\n", rubric));
    CHECK(result_of(whole, "A").score == 5);
}

TEST_CASE("marks are counted by model and by fault") {
    Evidence evidence = evidence_from_totals({{3}, {4}});
    for (const auto fault :
         {std::optional(Fault::limb), std::optional(Fault::limb), std::optional<Fault>()}) {
        evidence.marks.push_back(
            {.rater = "r", .subject = {"A", "p1", "", "value"}, .fault = fault});
    }
    const Scorecard card = make_scorecard(evidence);
    const auto model = nlohmann::json::parse(write_report(card, ReportFormat::json))["models"][1];
    CHECK((model["marks"] == 3 && model["faults"]["limb"] == 2 && model["faults"]["warp"] == 0));
    CHECK_THAT(
        write_report(card, ReportFormat::md),
        ContainsSubstring("| Model | Limb | All faults |") && ContainsSubstring("| A | 2 | 2 |"));
}
