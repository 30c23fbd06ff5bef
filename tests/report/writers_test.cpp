#include "report/formats/writers.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "report/input/scores_csv.hpp"
#include "report/made_up.hpp"
#include "report/wording/wording.hpp"

using namespace clipjury;
using namespace clipjury::testing;

namespace {

// Every text that a user can supply is `text`.
Scorecard card_with_every_text(const std::string& text) {
    Evidence evidence{.title = text,
                      .rubric = rubric_of({{text, 1}, {"other", 1}}),
                      .models = {{text, true, 1}, {"B"}},
                      .prompts = {{text, text}},
                      .notes = {text}};
    evidence.rubric.name = evidence.rubric.axes[0].question = evidence.rubric.axes[0].anchors[0] =
        text;
    const Subject subject{text, text, text, text};
    const Subject rival{"B", text, text, text};
    evidence.protocol = Protocol{.required = {subject, rival},
                                 .deliveries = {{text, text, text}, {"B", text, text}},
                                 .controls = {{text, false, text}}};
    evidence.ratings = {{text, subject, 5}, {text, rival, 1}, {"r", subject, 3}, {"r", rival, 1}};
    evidence.marks = {{text, subject, 7, text}};
    evidence.conclusion = evidence.currency = evidence.models[0].display_name = text;
    evidence.prompts[0].tags = {text};
    return make_scorecard(evidence,
                          {.leaderboard = {{text, "2026-03", text, 1000, 1}}, .against = evidence});
}

}  // namespace

TEST_CASE("the JSON has the published fields") {
    Evidence evidence = evidence_from_totals({{1, 1, 1, 1}, {2, 3, 4, 5}});
    evidence.ratings.pop_back();
    evidence.models[1].price = 2;
    const auto json =
        nlohmann::json::parse(write_report(make_scorecard(evidence), ReportFormat::json));
    const auto& leader = json.at("models").at(0);
    CHECK(leader.at("name") == "B");
    CHECK(leader.at("axes").at("value") == 3);
    CHECK(leader.at("dropped_axes") == nlohmann::json::array());
    CHECK(leader.at("score") == 3);
    CHECK(leader.at("shared_score") == 3);
    CHECK(leader.at("interval").at(1).get<double>() == Approx(5.484138));
    CHECK(leader.at("rank") == 1);
    CHECK(leader.at("cost_per_usable_clip") == 3);
    CHECK(json.at("models").at(1).at("interval").is_null());
    const auto& pair = json.at("pairs").at(0);
    CHECK(pair.at("a") == "B");
    CHECK(pair.at("b") == "A");
    CHECK(pair.at("difference") == 2);
    CHECK(pair.at("interval").at(0).get<double>() == Approx(-0.484138));
    CHECK(pair.at("p").get<double>() == Approx(1 - std::sqrt(12.0 / 14)));
    CHECK(pair.at("p_holm") == pair.at("p"));
    CHECK(pair.at("bounds").at(0).get<double>() == Approx(2 - 4.302653 * 2 / 3));
    CHECK(json.at("choice").at("rival") == "A");
    CHECK(json.at("choice").at("lead") == 2);
    CHECK(json.at("winner").is_null());
    CHECK(json.at("contenders") == nlohmann::json::array({"B", "A"}));
    CHECK(json.at("prompts_left_out") == nlohmann::json::array({"p4"}));
    CHECK(json.at("agreement").at("value").at("alpha_ordinal").is_null());
    CHECK(json.at("agreement").at("value").at("alpha_interval").is_null());
    CHECK_THAT(json.at("notes").at(0).get<std::string>(), ContainsSubstring("p4"));
}

TEST_CASE("every format of the scorecard carries its labels") {
    const auto format = GENERATE(ReportFormat::text, ReportFormat::json, ReportFormat::md,
                                 ReportFormat::html, ReportFormat::table);
    Evidence evidence = MadeUpStudy{}.evidence();
    evidence.synthetic = true;
    score_as(evidence, "ann",
             [](const Subject& s) { return s.axis == "prompt_adherence" ? 3 : 0; });
    const std::string report =
        write_report(make_scorecard(evidence, {.what_if = {{"audio_sync", 1}}}), format);
    if (format == ReportFormat::table) {
        CHECK_THAT(report, ContainsSubstring("synthetic what-if partial"));
    } else {
        CHECK_THAT(report, ContainsSubstring("Synthetic: ") && ContainsSubstring("What-if: this") &&
                               ContainsSubstring("Partial: "));
    }
}

TEST_CASE("synthetic scores are still synthetic when they are read back") {
    Evidence evidence = evidence_from_totals({{3}});
    CHECK(write_report(make_scorecard(evidence), ReportFormat::csv) ==
          "rater,model,prompt,seed,axis,score\nr,A,p1,,value,3\n");
    evidence.synthetic = true;
    const Scratch scratch;
    const Path file =
        scratch.write("s.csv", write_report(make_scorecard(evidence), ReportFormat::csv));
    CHECK(read_scores_csv(file, evidence.rubric).synthetic);
}

TEST_CASE("no format passes on a control code") {
    const Scorecard card = card_with_every_text("a\x1b[2J\u009b\u202c\r");
    const auto format = GENERATE(ReportFormat::text, ReportFormat::json, ReportFormat::csv,
                                 ReportFormat::md, ReportFormat::html, ReportFormat::table);
    CHECK_THAT(write_report(card, format),
               !ContainsSubstring("\x1b") && !ContainsSubstring("\u009b") &&
                   !ContainsSubstring("\u202c") && !ContainsSubstring("\r"));
}

TEST_CASE("names and notes stay text in HTML, and the page loads nothing") {
    const std::string page =
        write_report(card_with_every_text("\"><blink>{{headline}}"), ReportFormat::html);
    CHECK_THAT(page, ContainsSubstring("&quot;&gt;&lt;blink&gt;{{headline}}") &&
                         !ContainsSubstring("<blink"));
    for (const char* load : {"://", "url(", "@import", "<script", "<link", "href="}) {
        CHECK_THAT(page, !ContainsSubstring(load));
    }
}

TEST_CASE("names and notes stay text in Markdown") {
    const std::string page =
        write_report(card_with_every_text("- ![x](y) | <b>\n# *z*"), ReportFormat::md);
    CHECK_THAT(page, ContainsSubstring(R"(- \- !\[x\](y) \| &lt;b&gt; \# \*z\*)"));
    CHECK_THAT(
        page, !ContainsSubstring("![") && !ContainsSubstring("<b>") && !ContainsSubstring("(y) |"));
}

TEST_CASE("no cell of a CSV is a formula") {
    const auto format = GENERATE(ReportFormat::csv, ReportFormat::table);
    CHECK_THAT(write_report(card_with_every_text("=1+1"), format),
               ContainsSubstring("'=1+1") && !ContainsSubstring(",=") && !ContainsSubstring("\n="));
}

TEST_CASE("a half is rounded up, as on paper, and zero has no sign") {
    CHECK(show_score(3.125) == "3.13");
    CHECK(show_score(1.005) == "1.01");
    CHECK(show_change(-0.001) == "0.00");
    CHECK(show_money(1360000.4) == "1,360,000");
    CHECK(show_money(0.004) == "0.0040");
}
