// Expected figures come from an independent NumPy version of the rule.
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/error.hpp"
#include "report/formats/writers.hpp"
#include "report/made_up.hpp"
#include "report/picks/pick_scorecard.hpp"
#include "report/picks/pick_words.hpp"
#include "report/picks/setting_curves.hpp"
#include "report/picks/votes_csv.hpp"

namespace clipjury::testing {
namespace {

using Catch::Matchers::WithinAbs;

const std::string votes_header = "trial,rater,prompt,seed,model,picked\n";

// Each word is a trial on a case of its own. Each letter is a model, and a capital was picked.
std::string vote_rows(const std::string& trials, const std::string& rater = "x") {
    std::string rows;
    std::istringstream words(trials);
    int number = 0;
    for (std::string word; words >> word; ++number) {
        for (const char letter : word) {
            rows += fmt::format("{0},{1},p,{0},{2:c},{3:d}\n", number, rater, std::tolower(letter),
                                std::isupper(letter) != 0);
        }
    }
    return rows;
}

std::string trials_of(const std::string& word, int times) {
    std::string trials;
    for (int i = 0; i < times; ++i) trials += word + " ";
    return trials;
}

Evidence evidence_from_votes(const std::string& text) {
    const Scratch scratch;
    return read_votes_csv(scratch.write("votes.csv", text));
}

Scorecard card_from_trials(const std::string& trials) {
    return make_scorecard(evidence_from_votes(votes_header + vote_rows(trials)));
}

Evidence four_models() {
    return evidence_from_votes(votes_header +
                               vote_rows("Abcd Abcd aBcd Abcd abcd ABcd Abcd Abcd aBcd Abcd Abcd "
                                         "Abcd abCd Abcd Abcd Abcd aBcd Abcd") +
                               vote_rows("aBc Ab ab", "y"));
}

nlohmann::json json_of_picks(const Evidence& evidence) {
    return nlohmann::json::parse(write_report(make_scorecard(evidence), ReportFormat::json));
}

TEST_CASE("picks give the reference's ratings, counts and bounds") {
    const nlohmann::json json = json_of_picks(four_models());
    CHECK(json["choice"]["kind"] == "safe");
    CHECK(json["choice"]["model"] == "a");
    CHECK(json["contenders"] == std::vector{"a", "b"});
    const nlohmann::json expected = nlohmann::json::parse(R"({
      "kind": "safe", "choice": "a", "max_loss": 0.176057712, "models": {
      "a": {"out": false, "close": true, "rating": 0.543601274, "error": 0.144337567,
            "wins_ties_losses": [0, 0, 0], "lead": null},
      "b": {"out": false, "close": false, "rating": 0.153089841, "error": 0.179605302,
            "wins_ties_losses": [3, 2.5, 11.5], "lead": [-0.904106638, 0.176057712]},
      "c": {"out": true, "close": false, "rating": -0.255990508, "error": 0.196116135,
            "wins_ties_losses": [1, 1, 13], "lead": [-0.995460527, -0.093832755]},
      "d": {"out": true, "close": false, "rating": -0.440700607, "error": 0.208514414,
            "wins_ties_losses": [0, 1, 13], "lead": [-0.999951984, -0.231897037]}}})")
                                        .flatten();
    const nlohmann::json actual = json["picks"].flatten();
    CHECK(actual.size() == expected.size());
    for (const auto& [path, value] : expected.items()) {
        INFO(path);
        if (value.is_number()) {
            CHECK_THAT(actual.at(path).get<double>(), WithinAbs(value.get<double>(), 1e-6));
        } else {
            CHECK(actual.at(path) == value);
        }
    }
}

TEST_CASE("picks hold each model against a baseline") {
    Evidence evidence = four_models();
    evidence.baseline = {"a"};
    const Scorecard card = make_scorecard(evidence);
    REQUIRE(card.gates.size() == 3);
    CHECK(card.gates[0].gate == Gate::open);
    CHECK(card.gates[1].gate == Gate::fail);
    CHECK_THAT(card.gates[1].bounds->high, WithinAbs(-0.093832755, 1e-6));
    evidence.baseline = {"z"};
    CHECK_THROWS_WITH(make_scorecard(evidence), ContainsSubstring("baseline, z, is not among"));

    // Alone against its baseline, a model has all of the risk to itself.
    for (const int ties : {21, 22}) {
        Evidence alike = evidence_from_votes(votes_header + vote_rows(trials_of("ab", ties)));
        alike.baseline = {"a"};
        CHECK(make_scorecard(alike).gates.at(0).gate == (ties == 22 ? Gate::pass : Gate::open));
    }
}

TEST_CASE("the words for picks claim a choice only once the bounds do") {
    const Scorecard open = card_from_trials(trials_of("aB", 5));
    CHECK(open.verdict.title == "Best so far: b.");
    CHECK_THAT(open.verdict.detail, ContainsSubstring("not proved") &&
                                        ContainsSubstring("won 5, tied 0 and lost 0 of 5 cases"));
    CHECK(!open.winner);
    CHECK(card_from_trials(trials_of("aB", 8)).winner == "b");
    CHECK(card_from_trials(trials_of("ab", 25)).verdict.title == "No leader so far.");
    CHECK(card_from_trials(trials_of("ab", 26)).choice->kind == ChoiceKind::safe);
    CHECK_THAT(what_cases_can_prove(24, 12, false, 0.2),
               ContainsSubstring("wins 21 of them") && ContainsSubstring("at least 36 tied"));
    CHECK_THAT(what_cases_can_prove(8, 12, false, 0.2), ContainsSubstring("at least 12 cases"));
}

TEST_CASE("picks that go round in a circle put nobody out") {
    CHECK(card_from_trials(trials_of("Ab Bc Ca", 12)).contenders.size() == 3);
}

TEST_CASE("leaving the picked model out does not turn its trials into ties") {
    Evidence evidence = evidence_from_votes(votes_header + vote_rows(trials_of("Abc", 30) + "aBc"));
    evidence.models.erase(evidence.models.begin());
    const Scorecard card = make_scorecard(evidence);
    CHECK(card.choice->kind == ChoiceKind::open);
    CHECK(card.picks->evidence.votes.size() == 1);
}

TEST_CASE("votes come back from their own CSV, and from a spreadsheet's") {
    const Evidence evidence = four_models();
    const std::string written = write_report(make_scorecard(evidence), ReportFormat::csv);
    CHECK(json_of_picks(evidence_from_votes(written)) == json_of_picks(evidence));
    const Evidence saved = evidence_from_votes(
        "\xEF\xBB\xBFModel;Picked;Trial;Rater;Prompt;Seed\r\na;TRUE;1;Ann;p;7.0\r\n"
        "b;0,0;1.0;ann;P;7\r\n");
    CHECK(make_scorecard(saved).picks->models.at(1).counts.losses == 1);
}

TEST_CASE("a faulty file of votes is refused, with its line") {
    const auto refusal = [](const std::string& rows, const std::string& words) {
        CHECK_THROWS_WITH(evidence_from_votes(votes_header + rows), ContainsSubstring(words));
    };
    refusal(vote_rows("Ab A"), "4: this trial has only one pane");
    refusal(vote_rows("Ab") + "0,x,p,0,a,1\n", "repeats the trial and the model of line 2");
    refusal("0,x,p,0,a,2\n", "picked is \"2\"");
    refusal("", "has no votes");
}

TEST_CASE("a curve runs along each numeric setting, and stays within the bounds") {
    Evidence evidence = four_models();
    evidence.picks->settings = {{"a", {{"step", "1000"}, {"cfg", "3"}, {"sampler", "euler"}}},
                                {"b", {{"step", "500"}, {"cfg", "3"}, {"sampler", "euler"}}},
                                {"c", {{"step", "20"}, {"cfg", "3"}, {"sampler", "euler"}}},
                                {"d", {{"step", "500"}, {"cfg", "3"}, {"sampler", "<b>"}}}};
    const Scorecard card = make_scorecard(evidence);
    const std::vector<CurveChart> curves = setting_curves(card);
    REQUIRE(curves.size() == 1);
    CHECK(curves[0].values == std::vector<double>{20, 500, 1000});
    std::string joins;
    for (const CurvePoint& point : curves[0].points) {
        CHECK((point.low <= point.height && point.height <= point.high));
        if (point.follows) joins += curves[0].points[*point.follows].name + point.name + " ";
    }
    CHECK(joins == "cb ba ");
    CHECK_THAT(card.verdict.points.at(0), ContainsSubstring("highest step that was tried"));
    CHECK(shortlist_of(card) == std::vector<std::string>{"a", "b"});
    const std::string page = write_report(card, ReportFormat::html);
    CHECK_THAT(page, ContainsSubstring("By step") && !ContainsSubstring("What each score means"));
    CHECK_THAT(write_report(card, ReportFormat::text), ContainsSubstring("-91% to +18%"));
}

TEST_CASE("where the leader won every trial, its neighbour is the runner-up") {
    // The others tie, and a is the first by name.
    Evidence evidence = evidence_from_votes(votes_header + vote_rows(trials_of("abcD", 20)));
    for (const auto& [model, step] : {std::pair("a", "500"), std::pair("b", "1000"),
                                      std::pair("c", "1500"), std::pair("d", "2000")})
        evidence.picks->settings[model] = {{"step", step}};
    const Scorecard card = make_scorecard(evidence);
    CHECK(shortlist_of(card) == std::vector<std::string>{"d", "c"});
    CHECK(card.choice->rival == "c");
}

}  // namespace
}  // namespace clipjury::testing
