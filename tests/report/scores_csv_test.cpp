#include "report/input/scores_csv.hpp"

#include "core/formats/csv.hpp"
#include "report/made_up.hpp"

using namespace clipjury;
using namespace clipjury::testing;

namespace {

Evidence standard_scores(const std::string& rows) {
    return evidence_from_csv(rows, standard_rubric());
}

// Axis v is scored clip by clip, and s once for the seeds.
Scorecard two_axis_card(const std::string& rows) {
    Rubric rubric = rubric_of({{"v", 1}, {"s", 1}});
    rubric.axes[1].scope = Scope::seeds;
    return make_scorecard(
        evidence_from_csv("r,A,p1,,v,4\nr,A,p1,,s,2\nr,B,p1,,v,2\nr,B,p1,,s,2\n" + rows, rubric));
}

}  // namespace

TEST_CASE("a spreadsheet's scores are read with axes by name, and names in any case") {
    const Scratch scratch;
    const Evidence evidence = read_scores_csv(
        scratch.write("Spring.csv",
                      "\xEF\xBB\xBFOur scores\r\nScore;Axis;Prompt;Model;Rater\r\n"
                      "3,5;Audio Sync;tea;Veo;ann\r\n4.0;prompt_adherence;Tea;veo;Ann\r\n"),
        standard_rubric());
    REQUIRE(evidence.ratings.size() == 2);
    CHECK(evidence.title == "Spring");
    CHECK(evidence.ratings[0].score == 3.5);
    CHECK(evidence.ratings[1].subject == Subject{"Veo", "tea", "", "prompt_adherence"});
    CHECK(evidence.ratings[1].rater == "ann");
}

TEST_CASE("a file with one question needs no axis column, unless the rubric has several") {
    const Scratch scratch;
    const Path file = scratch.write(
        "votes.csv", "rater,model,prompt,score,display_name\nw1,veo,p,4,\nw2,veo,p,5,Veo 3\n");
    const Evidence evidence = read_scores_csv(file, rubric_of({{"quality", 1}}));
    CHECK(evidence.ratings.at(0).subject == Subject{"veo", "p", "", "quality"});
    CHECK(evidence.models.at(0).display_name == "Veo 3");
    CHECK_THROWS_WITH(read_scores_csv(file, standard_rubric()), ContainsSubstring("lacks axis"));
}

TEST_CASE("a column for each axis is read, without summary rows, and with one name for a model") {
    const Scratch scratch;
    const Evidence evidence = read_scores_csv(
        scratch.write("wide.csv",
                      "Our scores\nRater;Model;Prompt;Seed;Audio sync;seed_variance;Moton\n"
                      "ann;veo 3;tea;1;4;2;1\nann;Veo-3;tea;2;3,5;;1\n"
                      "ann;veo 3;Average;;3,75;2;1\n;veo 3 Total;;;7,5;2;2\n"),
        standard_rubric());
    REQUIRE(evidence.ratings.size() == 3);
    CHECK(evidence.ratings[1].subject == Subject{"veo 3", "tea", "", "seed_variance"});
    CHECK(evidence.ratings[2].subject == Subject{"veo 3", "tea", "2", "audio_sync"});
    CHECK(evidence.ratings[2].score == 3.5);
    REQUIRE(evidence.notes.size() == 3);
    CHECK_THAT(evidence.notes[0], ContainsSubstring("2 rows of averages or totals, from line 5"));
    CHECK_THAT(evidence.notes[1], ContainsSubstring("moton"));
    CHECK(standard_scores("mean,cfg_1_5,p,1,audio_sync,3\nmean,cfg15,p,1,audio_sync,4\n")
              .models.size() == 2);
}

TEST_CASE("another shape is refused with the columns that it has and those that are needed") {
    const auto [text, found] = GENERATE(table<std::string, std::string>({
        {"rater,prompt,veo,kling\nann,tea,4,3\n", "has rater, prompt, veo and kling"},
        {"Timestamp,tea [veo],tea [wan]\ntoday,4,3\n", "has timestamp, tea [veo] and tea [wan]"},
    }));
    const Scratch scratch;
    CHECK_THROWS_WITH(read_scores_csv(scratch.write("a.csv", text), standard_rubric()),
                      ContainsSubstring(found) && ContainsSubstring("a column for each axis"));
    CHECK_THROWS_WITH(read_scores_csv(scratch.write("a.xlsx", "PK\x03\x04"), standard_rubric()),
                      ContainsSubstring("as CSV"));
}

TEST_CASE("a saved CSV has a byte-order mark if it holds more than ASCII") {
    const Scratch scratch;
    for (const auto& [name, text, size] :
         {std::tuple("a.csv", "é", 5U), {"b.csv", "e", 1U}, {"c.json", "é", 2U}}) {
        write_export(scratch / name, text);
        CHECK(std::filesystem::file_size(scratch / name) == size);
    }
}

TEST_CASE("a seed that was saved as a decimal is the same seed") {
    const Evidence evidence = standard_scores(
        "ann,A,p,42,audio_sync,3\nbob,A,p,42.0,audio_sync,4\nbob,A,p,42.5,audio_sync,4\n");
    CHECK(evidence.ratings.at(1).subject == evidence.ratings.at(0).subject);
    CHECK(evidence.ratings.at(2).subject.seed == "42.5");
}

TEST_CASE("a bad score, an unknown axis and conflicting rows are refused by line") {
    const std::string good = "r,A,p,1,audio_sync,3\n";
    CHECK_THROWS_WITH(standard_scores(good + "r,A,p,2,audio_sync,6\n"),
                      ContainsSubstring("line 3") && ContainsSubstring("1 to 5"));
    CHECK_THROWS_WITH(standard_scores(good + "r,A,p,2,beauty,3\n"),
                      ContainsSubstring("line 3") && ContainsSubstring("\"beauty\""));
    CHECK_THROWS_WITH(standard_scores(good + "r,A,p,1,audio_sync,4\n"),
                      ContainsSubstring("line 3") && ContainsSubstring("line 2"));
    CHECK_THROWS_WITH(standard_scores(""), ContainsSubstring("no scores"));
    CHECK(standard_scores(good + good).ratings.size() == 1);
}

TEST_CASE("more models than the limit are refused") {
    std::string rows;
    for (int model = 0; model <= 200; ++model)
        rows += "r," + std::to_string(model) + ",p,,audio_sync,3\n";
    CHECK_THROWS_WITH(standard_scores(rows), ContainsSubstring("more than 200 models"));
}

TEST_CASE("a seeds axis that no model has on a prompt is dropped there") {
    const Scorecard card = two_axis_card("r,A,p2,,v,5\nr,B,p2,,v,1\n");
    CHECK(result_of(card, "A").prompt_totals == std::vector{3.0, 5.0});
    CHECK_THAT(lines_of(card.notes), ContainsSubstring("s is dropped for all models on p2"));
}

TEST_CASE("a seeds axis is dropped for all where one model has too few seeds") {
    const Scorecard card =
        two_axis_card("r,A,p2,1,v,5\nr,A,p2,2,v,5\nr,A,p2,3,v,2\nr,A,p2,,s,1\nr,B,p2,1,v,1\n");
    CHECK(result_of(card, "A").prompt_totals == std::vector{3.0, 4.0});
}

TEST_CASE("a prompt with any other score missing is left out, and nothing is filled in") {
    const std::string rows =
        GENERATE(as<std::string>{}, "r,A,p2,,s,5\nr,B,p2,,s,1\n", "r,A,p2,,v,5\n",
                 "r,A,p2,,v,5\nr,B,p2,,v,\n", "r,A,p2,,v,5\nother,B,p2,,v,1\n");
    const Scorecard card = two_axis_card(rows);
    REQUIRE(card.prompts_left_out.size() == 1);
    CHECK(card.prompts_left_out[0].id == "p2");
    CHECK(result_of(card, "A").score == 3);
}
