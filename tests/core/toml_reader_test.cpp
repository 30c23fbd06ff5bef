#include "core/formats/toml_reader.hpp"

#include "support/support.hpp"

using namespace clipjury;

namespace {

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (; times > 0; --times) all += text;
    return all;
}

}  // namespace

TEST_CASE("TOML that is nested too deeply or has too many values is refused with its line") {
    const std::string before = GENERATE("a = 'x'", R"(a = "\"\\")", R"(a = """x"""")", "# it's");
    const auto parse = [&](const std::string& text) {
        return TomlTable::parse(before + "\n" + text, "a.toml");
    };
    CHECK_THROWS_WITH(parse(repeated("b.", 100'000) + "b = 1"),
                      ContainsSubstring("a.toml, line 2: a key has more parts than the limit"));
    CHECK_THROWS_WITH(parse("[" + repeated("'b' . ", 100'000) + "b]"),
                      ContainsSubstring("a.toml, line 2: a key has more parts than the limit"));
    CHECK_THROWS_WITH(parse("b = " + repeated("[", 100'000)), ContainsSubstring("a.toml, line 2"));
    CHECK_THROWS_WITH(parse("b = [" + repeated("1,", 2'000'000) + "]"),
                      ContainsSubstring("a.toml, line 2: the file has more values"));
}

TEST_CASE("full stops in text, in comments and in numbers are no parts of a key") {
    const std::string dots = repeated("Yes. ", 50);
    const TomlTable table =
        TomlTable::parse("a = \"\\\"" + dots + "\" # " + dots + "\nb = '''it's\n" + dots +
                             "'''\nc = [" + repeated("0.5, ", 50) + "]\nd = ''",
                         "a.toml");
    CHECK(table.text("a") == "\"" + dots);
    CHECK(table.text("b") == "it's\n" + dots);
}

TEST_CASE("an empty file, as a failed save leaves, is refused") {
    CHECK_THROWS_WITH(TomlTable::parse(" \r\n", "a.toml"), ContainsSubstring("a.toml is empty"));
}

TEST_CASE("quoted text reads back as it was, whichever ASCII character it holds") {
    for (int code = 0; code < 128; ++code) {
        const std::string text = std::string("a") + static_cast<char>(code) + "n";
        CHECK(TomlTable::parse("a = " + toml_quote(text), "a.toml").text("a") == text);
    }
    CHECK(toml_quote("tea, 茶") == "\"tea, 茶\"");
}
