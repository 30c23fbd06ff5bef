// The expected figures are SciPy's, from the formulas in docs/decision.md.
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

Schedule schedule_of(const std::vector<DueCheckpoint>& points) {
    Schedule schedule;
    schedule.reserve(points.size());
    for (const DueCheckpoint& point : points)
        schedule.emplace_back(point.prompts, point.strictness);
    return schedule;
}

}  // namespace

TEST_CASE("checkpoints fall every three prompts up to 30, and then half as far again") {
    CHECK(schedule_of(race_checkpoints(6)) == Schedule{{6, 1}});
    CHECK(schedule_of(race_checkpoints(7)) == Schedule{{6, 2}, {7, 2}});
    CHECK(schedule_of(race_checkpoints(14)) == Schedule{{6, 4}, {9, 4}, {12, 4}, {14, 2}});
    CHECK(race_checkpoints(30).front().strictness == 5);
    CHECK(race_checkpoints(30).back() == DueCheckpoint{30, 2, true});
    CHECK(race_checkpoints(31).back() == DueCheckpoint{31, 6, true});
    const Schedule hundred = schedule_of(race_checkpoints(100));
    CHECK(Schedule(hundred.begin() + 8, hundred.end()) ==
          Schedule{{30, 8}, {45, 8}, {67, 8}, {100, 8}});
    CHECK(schedule_of(run_off_checkpoints(8, 15)) == Schedule{{11, 5}, {14, 5}, {15, 5}});
}

TEST_CASE("a fixed study with no winner can still have a safe choice") {
    const Scorecard card = make_scorecard(patterned({1, 0.75, 0.5, 0}, 10));
    check_losses(card, {0.0671647678, 0.3689216674, 0.5671647678, 1.0474241245});
    CHECK_FALSE(card.winner);
    CHECK(card.verdict.headline == "Take A. At worst it is 0.07 behind the best.");
    const auto json = nlohmann::json::parse(write_report(card, ReportFormat::json));
    CHECK(json["choice"]["kind"] == "safe");
    CHECK(json["choice"]["model"] == "A");
    CHECK(json["choice"]["margin"] == 0.25);
    CHECK(json["choice"]["prompts"] == 10);
    CHECK(json["choice"]["cheapest"].is_null());
    CHECK(json["models"][0]["out_at"].is_null());
    CHECK_THAT(write_report(card, ReportFormat::table), ContainsSubstring(",A,safe,0.06716476"));
}

TEST_CASE("an open study names the model that risks least, and the margin decides") {
    Evidence evidence = patterned({1, 1, 0.9}, 12);
    const Scorecard card = make_scorecard(evidence);
    check_losses(card, {0.3247514596, 0.2883302391, 0.3112469057});
    CHECK(card.verdict.headline ==
          "Not settled. If you must choose now, take B: at worst it is 0.29 behind the best.");
    evidence.margin = 0.289;
    CHECK(make_scorecard(evidence).verdict.headline ==
          "Take B. At worst it is 0.288 behind the best.");
}

TEST_CASE("with no spread or one prompt the loss has no bound, and no model is safe") {
    const Scorecard card = make_scorecard(
        GENERATE(evidence_from_totals({{4, 3, 2}, {5, 4, 3}}), evidence_from_totals({{1}, {5}})));
    CHECK(card.choice->kind == ChoiceKind::open);
    CHECK(card.choice->model == "B");
    CHECK_FALSE(card.models[0].max_loss);
    CHECK_FALSE(make_scorecard(evidence_from_totals({{1, 2, 3}})).choice);
}

TEST_CASE("a race drops beaten models, which keep the figures that they had") {
    const Scorecard card = make_scorecard(replay_as_race(patterned({1, 0.75, 0.5, 0}, 10)));
    check_losses(card, {0.2064645896, 0.3749014045, 0.7203534785, 1.2158857172});
    CHECK(card.choice->kind == ChoiceKind::safe);
    CHECK(card.choice->prompts == 9);
    CHECK(card.contenders == std::vector<std::string>{"A", "C"});
    // B scores above C, and is out because it is so evenly behind A.
    CHECK(card.models[2].name == "B");
    CHECK(card.models[2].shared_score > card.models[1].shared_score);
    CHECK(card.models[2].out_at == 9);
    CHECK(card.models[3].out_at == 6);
    CHECK(card.models[3].prompt_totals.size() == 6);
    CHECK(card.prompts_left_out.at(0).id == "p10");
    CHECK_THAT(lines_of(card.verdict.sentences),
               ContainsSubstring("D went out at 6 prompts; B went out at 9"));
}

TEST_CASE("a race is stricter than a fixed study, and is one if it has one checkpoint") {
    const Scorecard open = make_scorecard(replay_as_race(patterned({1, 1, 0.9}, 12)));
    check_losses(open, {0.3744409793, 0.3417378478, 0.3646545145});
    CHECK(open.race->checkpoints == std::vector{6, 9, 12});
    check_losses(make_scorecard(replay_as_race(patterned({1, 0.8}, 70))),
                 {0.1722858055, 0.2597858055});
    const Scorecard one = make_scorecard(replay_as_race(patterned({0.3, 1}, 6)));
    check_losses(one, {0.9789571442, 0});
    CHECK(one.winner == "B");
    CHECK_FALSE(one.race);
}

TEST_CASE("a race needs no scores from a model that is out, and its scores CSV replays") {
    Evidence evidence = patterned({1, 0.75, 0.5, 0}, 10);
    std::erase_if(evidence.ratings, [](const Rating& rating) {
        return rating.subject.model == "D" && std::stoi(rating.subject.prompt.substr(1)) > 6;
    });
    const Scratch scratch;
    const std::string csv =
        write_report(make_scorecard(replay_as_race(evidence)), ReportFormat::csv);
    check_losses(make_scorecard(
                     replay_as_race(read_scores_csv(scratch.write("s.csv", csv), evidence.rubric))),
                 {0.2064645896, 0.3749014045, 0.7203534785, 1.2158857172});
}

TEST_CASE("a replay passes over a prompt that a model still in has no score for") {
    Evidence evidence = patterned({1, 1, 0.9}, 13);
    std::erase_if(evidence.ratings, [](const Rating& rating) {
        return rating.subject == Subject{"B", "p13", "", "value"};
    });
    check_losses(make_scorecard(replay_as_race(evidence)),
                 {0.3744409793, 0.3417378478, 0.3646545145});
}

TEST_CASE(
    "a model that misses a requirement is ranked, is never the choice, and puts no other out") {
    Evidence evidence = patterned({2, 1, 0}, 12);
    evidence.models[0].unmet = {"sound"};
    const Scorecard card = make_scorecard(evidence);
    CHECK(card.winner == "A");
    CHECK(card.choice->model == "B");
    CHECK(card.choice->kind == ChoiceKind::safe);
    CHECK_THAT(lines_of(card.verdict.sentences),
               ContainsSubstring("A cannot be the choice, because it lacks sound."));
    const Look look =
        take_look(std::vector<Runner>{{{5, 4.9, 5}, false}, {{1, 1, 1.1}}}, {.drops = true});
    CHECK((look.safest == 1 && !look.runners[1].out));

    evidence.models[1].unmet = evidence.models[2].unmet = {"sound"};
    CHECK_FALSE(make_scorecard(evidence).choice);
    CHECK(make_scorecard(evidence).verdict.title == "No model meets the requirements.");
}

TEST_CASE("costs count attempts and seconds, and the cheapest safe model is named") {
    Evidence evidence =
        MadeUpStudy{.models = {{.name = "A", .price = 3, .display_name = "Aurora 2"},
                               {.name = "B", .price = 0.5, .price_per_second = 0.1},
                               {.name = "C", .price = 0.01}},
                    .prompts = 4,
                    .seeds = 1}
            .evidence();
    evidence.currency = "$";
    for (Delivery& clip : evidence.protocol->deliveries) clip.seconds = 5;
    evidence.protocol->deliveries[1].attempts = 3;
    score_as(evidence, "ann", [](const Subject& s) {
        if (s.model == "C") return s.prompt == "p1" ? 3.1 : 3;
        return s.model == "A" && s.prompt < "p3" ? 4.1 : 4;
    });
    const Scorecard card = make_scorecard(evidence);
    CHECK(*result_of(card, "B").cost_per_usable_clip == Approx((0.5 + 0.1 * 5) * 6 / 4));
    CHECK(card.choice->cheapest == "B");
    CHECK(card.verdict.headline ==
          "Take Aurora 2. At worst it is 0.04 behind the best, and a usable clip costs $3.00.");
    CHECK_THAT(
        lines_of(card.verdict.sentences),
        ContainsSubstring("100 usable shots cost $300.00 from Aurora 2 and $150.00 from B."));
}

TEST_CASE("a checkpoint's file reads back whole, and no part of one is taken for it") {
    const Evidence evidence = replay_as_race(patterned({1, 0.75, 0.1}, 10));
    const RaceEntry entry{12.5, evidence.race->start, evidence.race->checkpoints.back()};
    const std::string text = race_entry_text(entry, evidence.rubric);
    const RaceEntry back = parse_race_entry(text, evidence.rubric).value();
    CHECK((back.start == entry.start && back.checkpoint == entry.checkpoint));
    for (std::size_t size = 0; size + 1 < text.size(); size += 37) {
        CHECK_FALSE(parse_race_entry(text.substr(0, size), evidence.rubric));
    }
    CHECK_FALSE(parse_race_entry(text, rubric_of({{"other", 1}})));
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
    CHECK_THAT(write_report(card, ReportFormat::md),
               ContainsSubstring("| Model | Limb | Not named | All marks |") &&
                   ContainsSubstring("| A | 2 | 1 | 3 |"));
}
