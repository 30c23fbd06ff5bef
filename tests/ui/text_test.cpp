// Fonts, shaping and wrapping.
#include <fstream>

#include "support/support.hpp"
#include "ui/soft_wrap.hpp"
#include "ui/toolkit.hpp"

namespace clipjury::ui {
namespace {

TEST_CASE("a font that cannot be parsed is passed over for the next") {
    const testing::Scratch scratch;
    const ImGuiOwner imgui;
    const platform::FontFile good = platform::interface_fonts(false).at(0);
    const std::string no_tables = std::string("\0\1\0\0", 4) + std::string(400, '\0');
    std::vector<platform::FontFile> files{
        {scratch.write("web.woff2", "wOF2" + std::string(400, 'x'))},
        {scratch.write("empty.ttf", no_tables)},
        {scratch / "absent.ttf"}};
    CHECK(first_usable(files).bytes.empty());
    files.push_back(good);
    CHECK(first_usable(files).bytes.size() == std::filesystem::file_size(good.path));
}

TEST_CASE("scripts that need shaping go to Pango, which joins what ImGui would set apart") {
    CHECK(Fonts::covers("Café – 100%\n“ok”"));
    for (const char* text : {"قطة", "חתול", "बिल्ली", "🐈", "猫"}) CHECK_FALSE(Fonts::covers(text));
    ShapedText shaped({});
    const auto width = [&](const char* text) { return shaped.measure({text, 40}).width; };
    CHECK(width("ببب") < 0.7 * 3 * width("ب"));
#ifndef _WIN32  // Wine has no emoji font that Pango can use.
    CHECK(width("👩‍👩‍👧") == width("👩"));
#endif
}

TEST_CASE("wrapping turns spaces into line feeds, and nothing else") {
    const auto one = [](char32_t) { return 1.0; };
    CHECK(soft_wrapped(U"aa bb cc\ndd unbreakable e", 5, one) == U"aa bb\ncc\ndd\nunbreakable\ne");
}

TEST_CASE("a line feed typed beside a wrapped one is told from it by the cursor") {
    CHECK(change_between(U"a\nb", U"a\n\nb", 2).at == 1);
    CHECK(change_between(U"a\nb", U"a\n\nb", 3).at == 2);
    const TextChange replaced = change_between(U"one two", U"one 2", 5);
    CHECK(replaced.removed == 3);
    CHECK(replaced.inserted == U"2");
}

TEST_CASE("undo takes back a word or a paste, and a new change ends what can be redone") {
    TextHistory history;
    std::u32string text;
    for (const char32_t code : std::u32string(U"ab cd"))
        history.change(text, {text.size(), 0, {code}});
    history.change(text, {0, 2, U"pasted"});
    CHECK(history.undo(text) == 2U);
    CHECK(text == U"ab cd");
    CHECK(history.undo(text) == 3U);
    CHECK(text == U"ab ");
    CHECK(history.redo(text) == 5U);
    history.change(text, {5, 0, U"e"});
    CHECK_FALSE(history.redo(text));
    for (const char32_t* earlier : {U"ab cd", U"ab ", U""}) {
        history.undo(text);
        CHECK(text == earlier);
    }
    CHECK_FALSE(history.undo(text));
}

}  // namespace
}  // namespace clipjury::ui
