#include "ui/commands.hpp"

#include "support/support.hpp"
#include "ui/line_editor.hpp"
#include "ui/timeline.hpp"

namespace clipjury::ui {
namespace {

std::optional<Command> command_for(Chord chord, Context context, bool held = false) {
    const std::optional<Action> action = action_for(chord, context, held);
    return action ? std::optional(action->command) : std::nullopt;
}

TEST_CASE("no key means two things on one screen") {
    const auto table = command_table();
    for (auto one = table.begin(); one != table.end(); ++one) {
        for (auto other = one + 1; other != table.end(); ++other) {
            if ((one->contexts & other->contexts) == 0) continue;
            INFO(one->label << " and " << other->label);
            CHECK(std::ranges::find_first_of(one->chords, other->chords) == one->chords.end());
        }
    }
}

TEST_CASE("a digit scores once, with or without Shift, and never while it is held") {
    CHECK(action_for({'4'}, in_trial, false)->value == 4);
    CHECK(action_for({'4', true}, in_trial, false)->value == 4);
    CHECK(!action_for({'4'}, in_trial, true));
    CHECK(!action_for({'6'}, in_trial, false));
    CHECK(!action_for({'4'}, in_compare, false));
}

TEST_CASE("a held arrow repeats, and a held Enter or Backspace does not") {
    CHECK(command_for({key::right}, in_trial, true) == Command::step_forward);
    CHECK(!command_for({key::enter}, in_trial, true));
    CHECK(!command_for({key::backspace}, in_trial, true));
}

TEST_CASE("while a note is being typed, no printable key is a command") {
    for (int character = ' '; character <= '~'; ++character) {
        CHECK(!command_for({character}, in_text));
        CHECK(!command_for({character, true}, in_text));
    }
}

TEST_CASE("the manual lists every key") {
    const std::string manual = read_text(testing::source_dir() / "docs/keys.md") +
                               read_text(testing::source_dir() / "docs/setup.md");
    constexpr unsigned documented = in_compare | in_trial | in_card | in_sheet | in_finish |
                                    in_results | in_export | in_start | in_grid | in_masks |
                                    in_rubric | in_findings;
    for (const CommandInfo& info : command_table()) {
        if ((info.contexts & documented) == 0) continue;
        INFO(info.label);
        CHECK(manual.contains("`" + keys_of(info) + "`"));
    }
}

TEST_CASE("the line editor deletes whole characters") {
    LineEditor editor("");
    editor.insert("é日本");
    editor.press({key::left});
    editor.press({key::backspace});
    editor.insert("%s##");
    CHECK(editor.text() == "é%s##本");
}

TEST_CASE("time is shown to the nearest millisecond") {
    CHECK(timecode(from_seconds(2.125)) == "00:02.125");
    CHECK(timecode(from_seconds(59.9996)) == "01:00.000");
}

}  // namespace
}  // namespace clipjury::ui
