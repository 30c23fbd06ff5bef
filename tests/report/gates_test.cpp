// The expected bounds are SciPy's, from the formulas in docs/reference/statistics.md.
#include <nlohmann/json.hpp>

#include "report/compute/race.hpp"
#include "report/formats/writers.hpp"
#include "report/made_up.hpp"

using namespace clipjury;
using namespace clipjury::testing;

namespace {

// A is the baseline, and scores 3. B, C, ... lead it by these, give or take 0.5 by turns.
Evidence with_leads(const std::vector<double>& leads, BaselineTest test, int prompts = 30) {
    std::vector<std::vector<double>> totals{
        std::vector<double>(static_cast<std::size_t>(prompts), 3)};
    for (const double lead : leads) {
        std::vector<double>& own = totals.emplace_back();
        for (int prompt = 0; prompt < prompts; ++prompt)
            own.push_back(3 + lead + (prompt % 2 == 0 ? 0.5 : -0.5));
    }
    Evidence evidence = evidence_from_totals(totals);
    evidence.baseline = {"A", test};
    return evidence;
}

const GateResult& gate_of(const Scorecard& card, const std::string& model) {
    return *std::ranges::find(card.gates, model, &GateResult::model);
}

TEST_CASE("a model passes, fails or is open by the bounds on its lead") {
    // t(0.975, 29) * 0.5 / sqrt(29).
    constexpr double half = 0.189895;
    const auto [test, lead, gate, title] =
        GENERATE(std::tuple(BaselineTest::better, 0.2, Gate::pass, "Switch to B."),
                 std::tuple(BaselineTest::better, 0.1, Gate::open, "Not settled."),
                 std::tuple(BaselineTest::better, 0.05, Gate::fail, "Stay with A."),
                 std::tuple(BaselineTest::no_worse, -0.05, Gate::pass, "B is no worse than A."),
                 std::tuple(BaselineTest::no_worse, -0.1, Gate::open, "Not settled."),
                 std::tuple(BaselineTest::no_worse, -0.2, Gate::fail, "B is worse than A."));
    const Scorecard card = make_scorecard(with_leads({lead}, test));
    CHECK(card.gates.at(0).gate == gate);
    CHECK(card.gates[0].more_prompts.has_value() == (gate == Gate::open));
    CHECK(card.verdict.title == title);
    const auto json = nlohmann::json::parse(write_report(card, ReportFormat::json))["gates"]["B"];
    CHECK(json["lead"][0].get<double>() == Approx(lead - half).margin(1e-6));
    CHECK(json["lead"][1].get<double>() == Approx(lead + half).margin(1e-6));
    if (test == BaselineTest::better && gate != Gate::open)
        CHECK(card.choice->model == (gate == Gate::pass ? "B" : "A"));
}

TEST_CASE("the advice to switch gives the saving, and never names a model that is barred") {
    Evidence evidence = with_leads({1}, BaselineTest::better);
    evidence.currency = "$";
    evidence.models[0].price = 0.8;
    evidence.models[1].price = 0.5;
    CHECK_THAT(make_scorecard(evidence).verdict.headline,
               ContainsSubstring("Switch to B. B leads A by 1.00 points out of 5.") &&
                   ContainsSubstring("costs $0.30 less from B."));
    evidence.models[1].unmet = {"sound"};
    CHECK(make_scorecard(evidence).verdict.title == "Stay with A.");
}

TEST_CASE("in a race, a model leaves once it has passed or failed, and the baseline stays") {
    const Scorecard card =
        make_scorecard(replay_as_race(with_leads({1.5, -1.5, 0.15}, BaselineTest::better)));
    CHECK(gate_of(card, "B").gate == Gate::pass);
    CHECK(gate_of(card, "C").gate == Gate::fail);
    CHECK(gate_of(card, "D").gate == Gate::open);
    CHECK(result_of(card, "B").prompt_totals.size() == 6);
    CHECK(result_of(card, "C").out_at == 6);
    CHECK(result_of(card, "A").prompt_totals.size() == 30);
    CHECK((card.choice->model == "B" && card.verdict.title == "Switch to B."));
}

TEST_CASE("the trend is over the prompts and axes that all of the studies share") {
    Evidence now = evidence_from_csv(
        "ann,A,p1,,a,5\nann,A,p2,,a,4\nann,A,p3,,a,1\nann,A,p1,,b,1\nann,A,p2,,b,1\nann,A,p3,,b,"
        "1\n",
        rubric_of({{"a", 1}, {"b", 1}}));
    const Evidence may = evidence_from_csv(
        "bob,A,p1,,a,2\nbob,A,p2,,a,3\nbob,Z,p1,,a,1\nbob,Z,p2,,a,1\n", rubric_of({{"a", 2}}));
    now.earlier = {may, evidence_from_csv("ann,A,other,,a,2\n", rubric_of({{"a", 1}}))};
    const Trend trend = make_scorecard(now).trend.value();
    CHECK(trend.studies.size() == 2);
    CHECK(trend.prompts == std::vector<std::string>{"p1", "p2"});
    CHECK(trend.lines.at(0).points.at(0).score == 2.5);
    CHECK(trend.lines.at(0).points.at(1).score == 4.5);
    CHECK(trend.lines.at(1).model == "Z");
    CHECK_THAT(lines_of(trend.notes), ContainsSubstring("scored by bob, and this study by ann") &&
                                          ContainsSubstring("rubric has changed") &&
                                          ContainsSubstring("is left out"));
}

}  // namespace
