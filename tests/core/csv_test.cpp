#include "core/formats/csv.hpp"

#include "core/error.hpp"
#include "shims/rapidcheck.hpp"
#include "support/support.hpp"

using namespace clipjury;

namespace {

CsvTable price_list(const std::string& text) {
    return {text, "list.csv", {.required = {"name", "price"}, .optional = {"note"}}};
}

std::optional<double> first_price(const std::string& rows) {
    return price_list("name;price\n" + rows).number(0, "price", -1e9, 1e9);
}

}  // namespace

TEST_CASE("a table reads the same however a spreadsheet saved it") {
    const std::string text = GENERATE(
        as<std::string>{}, "name,price\ngreen tea,2.5\nmug,3\n",
        "name,price\r\ngreen tea,2.5\r\nmug,3.0", "name,price\rgreen tea,2.5\rmug,3\r",
        "sep=;\nname;price\ngreen tea;2,5\nmug;3\n", "name\tprice\ngreen tea\t2.5\nmug\t3\n",
        " PRICE ,colour,Name\n\"2,5\",red, green\u00A0tea \n$3,,mug\n",
        "Prices, 12\" \"list\n\n,,\nname,price,\n\ngreen tea,2.5,\n,,\nname,price\nmug,3,\n\n");
    CAPTURE(text);
    const CsvTable table = price_list(text);
    REQUIRE(table.size() == 2);
    CHECK(table.text(0, "name") == "green tea");
    CHECK(table.text(0, "note").empty());
    CHECK(table.number(0, "price", 0, 9) == 2.5);
    CHECK(table.number(1, "price", 0, 9) == 3);
}

TEST_CASE("lines are counted through titles, empty rows and cells that hold line breaks") {
    const CsvTable table = price_list("Title\r\nname,price\r\n\r\n\"two\r\nlines\",1\r\n,2\r\n");
    CHECK(table.line(0) == 4);
    CHECK_THROWS_WITH(table.required_text(1, "name"), "list.csv, line 6: the name is empty.");
}

TEST_CASE("a table that cannot be read one way is refused with its line and the cause") {
    CHECK_THROWS_WITH(price_list(""), ContainsSubstring("no header"));
    CHECK_THROWS_WITH(price_list("x\nname;cost\n"),
                      ContainsSubstring("line 2: the header lacks price"));
    CHECK_THROWS_WITH(price_list("name,price,Price\n"), ContainsSubstring("two columns"));
    CHECK_THROWS_WITH(price_list("name,price\ntea,2,5\n"),
                      ContainsSubstring("line 2: there are more"));
    CHECK_THROWS_WITH(price_list("name,price\n\"tea,2\nmug,3\n"),
                      ContainsSubstring("line 2: a quotation"));
    CHECK_THROWS_WITH(price_list("name,price\n\"tea,2\n\"mug\",3\n"),
                      ContainsSubstring("line 2: a quotation"));
}

TEST_CASE("grouped digits are read where their meaning is certain") {
    CHECK(first_price("a;1.234,5") == 1234.5);
    CHECK(first_price("a;1,234.5") == 1234.5);
    CHECK(first_price("a;1\u202F234") == 1234);
    CHECK(first_price("a;\u22120,125") == -0.125);
    CHECK(first_price("a;1,234\nb;2,5") == 1.234);
    CHECK(first_price("a;1,234\nb;2.5") == 1234);
    CHECK(price_list("name,price\na,1.234").number(0, "price", 0, 1e9) == 1.234);
    CHECK(price_list("name;price\na;3,000").number(0, "price", 1, 5) == 3);
    CHECK_FALSE(first_price("a;N/A"));
    CHECK_THROWS_WITH(first_price("a;1,234"), ContainsSubstring("could be 1234 or 1.234"));
    CHECK_THROWS_WITH(first_price("a;1 2"), ContainsSubstring("not a number"));
    CHECK_THROWS_WITH(first_price("a;inf"), ContainsSubstring("not a number"));
}

#ifdef HAVE_RAPIDCHECK
TEST_CASE("a cell is never a formula, and reads back as it was") {
    CHECK(csv_cell("=1+1") == "'=1+1");
    CHECK(csv_cell("a;=1") == "\"a;=1\"");
    CHECK(csv_cell("\t@x") == "' @x");
    CHECK(rc::check([] {
        const auto name =
            *rc::gen::container<std::string>(rc::gen::elementOf(std::string("=+-@'\",;| \na"))) +
            "z";
        RC_PRE(name.front() != ' ' && name.front() != '\n');
        const std::vector<std::string> cells{csv_cell(name), "1"};
        RC_ASSERT(price_list("name,price\n" + csv_line(cells)).text(0, "name") == name);
    }));
}

TEST_CASE("any bytes under a header are read or refused with a line") {
    const auto property = [] {
        const auto rows =
            *rc::gen::container<std::string>(rc::gen::elementOf(std::string("019.,;;\"'-+ e\r\n")));
        try {
            const CsvTable table = price_list("name;price\n" + rows);
            for (std::size_t row = 0; row < table.size(); ++row) {
                RC_ASSERT(table.number(row, "price", 0, 1e6).value_or(0) <= 1e6);
            }
        } catch (const Error& error) {
            RC_ASSERT(std::string(error.what()).starts_with("list.csv, line "));
        }
    };
    CHECK(rc::check(property));
}
#endif

TEST_CASE("a table with too many lines, or too long a row, is refused") {
    CHECK_THROWS_WITH(price_list("name,price" + std::string(1'048'577, '\n')),
                      ContainsSubstring("list.csv has more than 1048576 lines"));
    CHECK_THROWS_WITH(price_list("name,price\n" + std::string(1'048'577, ',')),
                      ContainsSubstring("list.csv, line 2: the row is longer than the limit"));
}
