// The words that a manager reads, on studies whose figures are simple sums.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "report/formats/charts.hpp"
#include "report/formats/writers.hpp"
#include "report/made_up.hpp"
#include "report/review/profiles.hpp"
#include "report/wording/sections.hpp"
#include "report/wording/wording.hpp"

using namespace clipjury;
using namespace clipjury::testing;

namespace {

using Cells = std::vector<std::string>;

// A is `gap` ahead of B on every prompt, so each bound is t(0.975, n - 1) * 2 / n from that.
Evidence steady_gap(double gap, std::size_t prompts) {
    return evidence_from_totals({std::vector(prompts, 3 + gap), std::vector(prompts, 3.0)});
}

// Each model has the same two scores on all of eight prompts. A sound of 0 is no score.
Scorecard picture_and_sound(const std::vector<std::array<double, 2>>& models) {
    std::string rows;
    for (int prompt = 0; prompt < 8; ++prompt) {
        char name = 'A';
        for (const auto& [picture, sound] : models) {
            rows += fmt::format("r,{},p{},,picture,{}\n", name, prompt, picture);
            if (sound > 0) rows += fmt::format("r,{},p{},,sound,{}\n", name, prompt, sound);
            ++name;
        }
    }
    return make_scorecard(evidence_from_csv(rows, rubric_of({{"picture", 1}, {"sound", 1}})));
}

}  // namespace

TEST_CASE("the headline gives the choice, its lead, its risk and its cost") {
    Evidence evidence = steady_gap(0.3, 10);  // 2.262 * 0.2 - 0.3 = 0.152
    evidence.models[0].price = 1.2;
    evidence.currency = "EUR";
    CHECK(make_scorecard(evidence).verdict.headline ==
          "Take A. It leads B by 0.30 points out of 5. Allowing for luck, it is at worst 0.15 "
          "points behind the best, which is too little to matter. A usable clip (scoring 3 or more "
          "on "
          "every axis) costs 1.20 EUR.");
    evidence.currency.clear();
    CHECK(make_scorecard(evidence).verdict.headline.ends_with(
        "costs 1.20, in a currency that was not given."));
    CHECK(make_scorecard(steady_gap(1, 10)).verdict.headline ==
          "Take A. It leads B by 1.00 points out of 5. Every rival is ruled out, so at worst you "
          "lose nothing. No prices were given.");
}

TEST_CASE("an open headline says how many more prompts would settle it") {
    const Scorecard card = make_scorecard(steady_gap(0.1, 8));  // 2.365 * 0.25 - 0.1 = 0.491
    CHECK(card.verdict.headline ==
          fmt::format("Not settled. If you must choose now, take A. It leads B by 0.10 points out "
                      "of 5. Allowing for luck, it is at worst 0.49 points behind the best. About "
                      "{} more prompts would settle it. No prices were given.",
                      card.choice->more_prompts.value()));
}

TEST_CASE("a bound that is too wide to mean anything is not quoted") {
    const Scorecard card = make_scorecard(steady_gap(0.5, GENERATE(1, 2, 3)));
    CHECK(card.verdict.title == "Too few prompts to tell.");
    CHECK_THAT(card.verdict.detail,
               ContainsSubstring("take A. It leads B by 0.50") && !ContainsSubstring("at worst"));
}

TEST_CASE("what undermines the verdict takes the three points, and the rest folds away") {
    Evidence evidence = MadeUpStudy{
        .models = {{.name = "A", .price = 2}, {.name = "B"}},
        .prompts = 12,
        .seeds = 1,
        .rubric = rubric_of({{"look", 1}, {"motion", 1}}),
        .undelivered = Undelivered::exclude,
        .refused = [](const Delivery& clip) {
            return clip.model == "A" && clip.prompt.size() == 3;
        }}.evidence();
    score_as(evidence, "ann", [](const Subject& s) {
        return s.prompt == "p1" && s.model == "B" ? 0 : s.model == "A" && s.axis == "look" ? 5 : 2;
    });
    evidence.currency = "$";
    evidence.protocol->controls = {{"Frame rate", false, "They differ."},
                                   {"Blind to length", false, "B is longer.", "length"},
                                   {"Blind to shape", true, "", "shape"}};
    const Scorecard card = make_scorecard(evidence);
    CHECK(card.verdict.headline.ends_with(
        "These figures leave out 3 prompts that it did not deliver. An attempt costs $2.00."));
    CHECK(card.verdict.points ==
          Cells{"The scoring was not blind: raters could tell the models apart by length.",
                "None of A's clips was usable (scoring 3 or more on every axis).",
                "Left out of the 12 prompts: 3 that A did not deliver and 1 not fully "
                "scored."});
    const std::string folded = "Ruled out: B, beaten by A.";
    REQUIRE(card.verdict.folded.front() == folded);
    const auto format = GENERATE(ReportFormat::text, ReportFormat::md, ReportFormat::html);
    const std::string report = write_report(card, format);
    const std::size_t table = report.find("Weakest axis");
    CHECK(report.find("Left out of the 12") < table);
    CHECK(report.find(folded, table) == report.find(folded));
    CHECK(report.contains(folded));
}

TEST_CASE("usable is explained by the rubric's own marks, and no prices is said once") {
    Evidence evidence = evidence_from_csv("r,A,p,,x,5\nr,A,p,,y,4\nr,B,p,,x,3\nr,B,p,,y,3\n",
                                          rubric_of({{"x", 1}, {"y", 1}}));
    const auto format = GENERATE(ReportFormat::text, ReportFormat::md, ReportFormat::html);
    const std::string unpriced = write_report(make_scorecard(evidence), format);
    REQUIRE(unpriced.contains("No prices were given."));
    CHECK(unpriced.find("price") == unpriced.rfind("price"));

    evidence.rubric.axes[0].usable = 4;
    evidence.models[0].price = 1;
    const Scorecard card = make_scorecard(evidence);
    const auto rule = ContainsSubstring("at least 4 on x and 3 on y");
    CHECK_THAT(card.verdict.headline, rule);
    CHECK_THAT(totals_section(card).caption, rule);
    CHECK_THAT(cost_section(card).caption, rule);
    CHECK_THAT(cost_chart_caption(card), rule);
}

TEST_CASE("a lower model that is still in, beside a higher one that is out, has its reason") {
    const Scorecard card = make_scorecard(
        evidence_from_totals({std::vector(8, 4.5), std::vector(8, 3.5), {5, 1, 5, 1, 5, 1, 5, 3}}));
    CHECK(column_of(totals_section(card), "Standing") ==
          Cells{"The choice so far", "Beaten by A", "Not ruled out"});
    CHECK_THAT(
        lines_of(card.verdict.points),
        ContainsSubstring("B scored higher than C, yet only B is ruled out: A beat it "
                          "steadily, and no contender beat C by more than luck could explain."));
}

TEST_CASE("with a silent model in the study, no score that is shown runs against the rank") {
    const auto shown = [](const Scorecard& card) {
        const ReportSection table = totals_section(card);
        return std::pair(column_of(table, "Model"), column_of(table, "Score"));
    };
    const Scorecard by_sound = picture_and_sound({{4.8, 1}, {4, 5}, {2, 0}});
    CHECK(shown(by_sound) == std::pair(Cells{"B", "A", "C"}, Cells{"4.50", "2.90", "2.00"}));
    CHECK(model_profiles(by_sound).front().prompts.wins.size() == 8);
    CHECK(shown(picture_and_sound({{4, 5}, {4.4, 0}})) ==
          std::pair(Cells{"B", "A"}, Cells{"4.40", "4.00"}));

    // C leads both on the picture, and A leads B on both axes.
    const Scorecard neither = picture_and_sound({{3, 5}, {3.2, 3}, {3.4, 0}});
    CHECK(shown(neither) == std::pair(Cells{"C", "A", "B"}, Cells{}));
    CHECK(column_of(totals_section(neither), "Behind the best") == Cells{"0.00", "0.40", "0.90"});
}

TEST_CASE("a weight is always a percentage") {
    // With x at share s, A has 1 + 4s and B has 3 - s: level at 40%.
    const Evidence evidence = evidence_from_csv("r,A,p,,x,5\nr,A,p,,y,1\nr,B,p,,x,2\nr,B,p,,y,3\n",
                                                rubric_of({{"x", 300}, {"y", 100}}));
    const Scorecard card = make_scorecard(evidence);
    CHECK_THAT(write_report(card, ReportFormat::text),
               ContainsSubstring("B would lead A if the weight of ") && !ContainsSubstring("300"));
    Cells tips = column_of(weights_section(card), "Tips at");
    std::ranges::sort(tips);
    CHECK(tips == Cells{"40%", "60%"});
    CHECK(make_scorecard(evidence, {.what_if = {{"x", 100}}})
              .labels.at(0)
              .ends_with("x at 50% instead of 75%."));
    CHECK(show_percent(0.003) == "0.3%");
    CHECK(show_percent(1) == "100%");
}
