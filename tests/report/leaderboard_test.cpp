#include "report/input/leaderboard.hpp"

#include "report/formats/writers.hpp"
#include "report/made_up.hpp"

using namespace clipjury;
using namespace clipjury::testing;

namespace {

std::vector<BoardEntry> board_entries(const std::string& rows) {
    const Scratch scratch;
    return read_leaderboard(scratch.write("board.csv", "board;date;model;rating;price\n" + rows));
}

}  // namespace

TEST_CASE("a date is read however it is spelt") {
    const std::string date =
        GENERATE(as<std::string>{}, "2026-03-01", "2026/3/1", "01.03.2026", "1-Mar-26",
                 "March 1st, 2026", "2026-03-01T09:30:00Z", "20260301", "46082");
    CHECK(board_entries("x;" + date + ";A;1\n").at(0).date == "2026-03-01");
}

TEST_CASE("a date that could be two days is refused unless another row settles it") {
    const std::string row = "x;01/03/2026;A;1\n";
    CHECK_THROWS_WITH(board_entries(row),
                      ContainsSubstring("line 2") && ContainsSubstring("2026-03-01 or 2026-01-03"));
    CHECK(board_entries(row + "x;25/03/2026;B;1\n").at(0).date == "2026-03-01");
    CHECK(board_entries(row + "x;03/25/2026;B;1\n").at(0).date == "2026-01-03");
    CHECK_THROWS_WITH(board_entries("x;2026-02-30;A;1\n"), ContainsSubstring("not a date"));
}

TEST_CASE("a missing or conflicting rating is refused by line") {
    CHECK_THROWS_WITH(board_entries("x;2026-03;A;\n"),
                      ContainsSubstring("line 2: there is no rating"));
    CHECK_THROWS_WITH(board_entries("x;2026-03;A;1\nx;2026-03;a;2\n"),
                      ContainsSubstring("line 3: it conflicts with line 2"));
}

TEST_CASE("boards stand apart, beside our order, and leave the score alone") {
    Evidence evidence = evidence_from_totals({{5}, {4}, {3}});
    evidence.models[0].price = 2;
    const Scorecard card = make_scorecard(
        evidence, {.leaderboard = board_entries(
                       "x;2026-03;a;1100\nx;2026-03;B;1200;0,5\nx;2026-03;A fast;1300\n"
                       "y;2026-01;A;70\ny;2026-02;A;80\n")});
    CHECK(card.models[0].name == "A");
    CHECK(card.models[0].score == 5);
    REQUIRE(card.boards.size() == 3);
    const BoardResult& x = card.boards[0];
    CHECK(x.not_in_study == std::vector<std::string>{"A fast"});
    CHECK(x.not_on_board == std::vector<std::string>{"C"});
    CHECK_THAT(lines_of(x.order_differs), ContainsSubstring("puts B above A"));
    CHECK(x.rows.at(1).price == 0.5);
    CHECK(x.rows.at(2).price == 2);
    CHECK(card.boards[1].date == "2026-02");
}

TEST_CASE("before any clip exists, a board is plotted against price for shortlisting") {
    const Scorecard card =
        make_scorecard({.rubric = standard_rubric()},
                       {.leaderboard = board_entries("x;2026-03;A;1100;1\nx;2026-03;B;1200;2\n")});
    CHECK_THAT(write_report(card, ReportFormat::html),
               ContainsSubstring("Rating against Price") && ContainsSubstring("<title>B</title>"));
}
