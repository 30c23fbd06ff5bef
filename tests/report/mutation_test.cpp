// The CSV files and their dates, damaged at random.
#include <chrono>

#include "core/formats/csv.hpp"
#include "report/formats/writers.hpp"
#include "report/input/dates.hpp"
#include "report/input/leaderboard.hpp"
#include "report/input/scores_csv.hpp"
#include "support/mutations.hpp"

namespace clipjury {
namespace {

using namespace testing;

std::vector<std::string> spreadsheet_words() {
    std::vector<std::string> words = awkward_numbers();
    words.insert(words.end(),
                 {",", ";", "\t",     "|",      "\"", "\"\"", "'",     "=", "\n",     "\r",
                  ".", " ", "\u00A0", "\u2212", "€",  "n/a",  "1,234", "5", "\uFEFF", "ß"});
    return words;
}

TEST_CASE("a damaged scores CSV is refused by name, or gives totals in range that read back") {
    const Scratch scratch;
    const Rubric rubric = standard_rubric();
    const Mutations mutations{
        .samples =
            {"rater,model,prompt,seed,axis,score\nann,A,p,1,prompt_adherence,4\n"
             "ann,B,p,1,prompt_adherence,2\nann,A,q,1,prompt_adherence,5\n"
             "ann,B,q,1,prompt_adherence,1\nann,A,r,1,prompt_adherence,3\n"
             "ann,B,r,1,prompt_adherence,3\nbob,B,r,1,prompt_adherence,1\n",
             "Title\r\n\r\nScore;Axis;Model;Prompt;Rater;Label\r\n"
             "3,5;Audio sync;\"A;1\";p;r;synthetic\r\n2;Seed variance;'=B;p;r;incomplete\r\n"},
        .words = spreadsheet_words()};
    const auto errors = mutations.feed([&](const std::string& text) {
        const Scorecard card =
            make_scorecard(read_scores_csv(saved_quickly(scratch / "in.csv", text), rubric));
        for (const ModelResult& model : card.models) {
            REQUIRE(model.score.value_or(3) == Approx(3).margin(2 + 1e-9));
        }
        REQUIRE_FALSE(write_report(card, ReportFormat::text).contains('\x1b'));
        const Path out = saved_quickly(scratch / "out.csv", write_report(card, ReportFormat::csv));
        REQUIRE(read_scores_csv(out, rubric).ratings.size() == card.scores.size());
    });
    check_all_mention(errors, "in.csv");
}

TEST_CASE("a damaged leaderboard is refused by name, or is plotted with finite numbers") {
    const Scratch scratch;
    const Mutations mutations{
        .samples = {"board,date,model,rating,price\nX,2026-03-01,A,1212,0.75\nX,2026-03-01,B,7,2\n",
                    "Model;Rating;Date;Board;Price\nA;1.212,5;13/03/2026;X;$1\nB;-3;Mar 2026;Y;\n"},
        .words = spreadsheet_words()};
    const auto errors = mutations.feed([&](const std::string& text) {
        const ReportOptions options{.leaderboard =
                                        read_leaderboard(saved_quickly(scratch / "in.csv", text))};
        const std::string page = write_report(
            make_scorecard({.rubric = standard_rubric()}, options), ReportFormat::html);
        for (const char* unplottable : {"=\"nan", "=\"-nan", "=\"inf", "=\"-inf"}) {
            REQUIRE_FALSE(page.contains(unplottable));
        }
    });
    check_all_mention(errors, "in.csv");
}

TEST_CASE("a damaged date is refused with its line, or is a day of the calendar") {
    std::vector<std::string> words = awkward_numbers();
    words.insert(words.end(), {"-", "/", ".", ":", " ", "29", "31", "feb", "T", "日"});
    const Mutations mutations{
        .samples = {"2026-03-01", "2024-02-29T10:30:00Z", "Sun, 1st March 2026", "13/03/26",
                    "01.03.2026", "20260301", "46082", "03/2026"},
        .words = words,
        .count = 10'000};
    const auto errors = mutations.feed([&](const std::string& text) {
        const CsvTable table("date,other\n" + csv_cell(text) + ",x", "in.csv", {{"date"}});
        const std::string date = read_dates(table, "date").at(0);
        REQUIRE((date.size() == 7 || date.size() == 10));
        const int day = date.size() == 7 ? 1 : std::stoi(date.substr(8));
        REQUIRE((std::chrono::year(std::stoi(date)) / std::stoi(date.substr(5)) / day).ok());
    });
    check_all_mention(errors, "in.csv, line 2");
}

}  // namespace
}  // namespace clipjury
