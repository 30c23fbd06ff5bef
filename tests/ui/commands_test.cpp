#include "ui/commands.hpp"

#include "support/support.hpp"

namespace clipjury::ui {
namespace {

std::optional<Command> meaning_of(Chord chord, Context context, std::string_view typed = "") {
    const CommandInfo* info = command_for(chord, typed, context);
    return info != nullptr ? std::optional(info->command) : std::nullopt;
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

TEST_CASE("a digit scores with or without Shift, and only where there is something to score") {
    CHECK(meaning_of({'4'}, in_trial) == Command::score_4);
    CHECK(meaning_of({'4', true}, in_trial) == Command::score_4);
    CHECK(!meaning_of({'6'}, in_trial));
    CHECK(!meaning_of({'4'}, in_compare));
    CHECK(score_of(Command::score_4) == 4);
}

TEST_CASE("a held arrow repeats, and a held digit, Enter or Backspace does not") {
    CHECK(command_for({key::right}, "", in_trial)->repeats);
    for (const int key : {int{'4'}, int{key::enter}, int{key::backspace}})
        CHECK(!command_for({key}, "", in_trial)->repeats);
}

TEST_CASE("a sign counts wherever a keyboard has it, but never in place of a score") {
    CHECK(meaning_of({}, in_trial, "]") == Command::faster);            // German AltGr+9.
    CHECK(meaning_of({'0', true}, in_trial, "=") == Command::zoom_in);  // German Shift+0.
    CHECK(meaning_of({}, in_trial, "[") == Command::slower);            // French AltGr+5.
    CHECK(meaning_of({'1'}, in_trial, "+") == Command::score_1);        // The Czech top row.
}

TEST_CASE("while a mark asks what is wrong, its keys go before the trial's") {
    CHECK(meaning_of({'s'}, in_trial | in_fault) == Command::fault_soft_frame);
    CHECK(meaning_of({'s'}, in_trial) == Command::inspect);
    CHECK(meaning_of({'4'}, in_trial | in_fault) == Command::score_4);
}

TEST_CASE("the manual lists every key") {
    const std::string manual = read_text(testing::source_dir() / "docs/reference/keys.md");
    for (const CommandInfo& info : command_table()) {
        INFO(info.label);
        if (!info.chords.empty()) CHECK(manual.contains("`" + keys_of(info) + "`"));
    }
}

}  // namespace
}  // namespace clipjury::ui
