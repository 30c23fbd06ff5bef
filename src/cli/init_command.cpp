// init: what it says while it works, and afterwards.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iostream>

#include "cli/making_commands.hpp"
#include "cli/reveal_gate.hpp"
#include "cli/terminal.hpp"
#include "core/error.hpp"
#include "core/study_file.hpp"
#include "core/text.hpp"
#include "decide/picks/study_picks.hpp"
#include "platform/shell.hpp"
#include "platform/system.hpp"

namespace clipjury {
namespace {

std::string fields_table(const std::vector<FieldRole>& fields) {
    std::vector<std::array<std::string, 3>> rows{{"Field", "Values", "Role"}};
    rows.reserve(fields.size() + 1);
    for (const FieldRole& field : fields) {
        rows.push_back(
            {field.name, field.values,
             fmt::format("{}{}", name_of(field.role), field.guessed ? "  (a guess)" : "")});
    }
    std::array<std::size_t, 2> widths{};
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < widths.size(); ++i)
            widths.at(i) = std::max(widths.at(i), display_width(row.at(i)));
    }
    std::string text;
    for (const auto& row : rows) {
        text += text.empty() ? "  " : "\n  ";
        for (std::size_t i = 0; i < widths.size(); ++i)
            text += row.at(i) + std::string(widths.at(i) - display_width(row.at(i)) + 3, ' ');
        text += row.back();
    }
    return text;
}

std::string readings_list(const InitOutcome& outcome) {
    std::string text;
    for (std::size_t i = 0; i < outcome.readings.size(); ++i)
        text += fmt::format("\n  --reading {}   {}", i + 1, outcome.readings[i]);
    return text;
}

void print_dry_run(const InitOutcome& outcome) {
    const ReadingNotes& reading = outcome.reading;
    if (!reading.fields.empty()) print_line(fields_table(reading.fields) + "\n");
    if (!reading.label.empty())
        print_line(fmt::format("{}: {}.", counted(outcome.clips_found, "clip"), reading.label));
    if (!reading.obstacle.empty()) print_aside(reading.obstacle);
    for (const std::string& doubt : reading.doubts) print_aside(doubt);
    if (!reading.unplaced.empty())
        print_aside(fmt::format("{} would not be given a model and a prompt.",
                                counted(reading.unplaced.size(), "clip")));
    if (outcome.readings.size() > 1) print_line("The ways to read it:" + readings_list(outcome));
    print_line(outcome.asks ? "Nothing was written. Without --dry-run, init asks about the guesses."
                            : "Nothing was written.");
}

// Gives the number of the reading that the user chooses. Without a terminal, it throws.
std::size_t ask_for_reading(const InitOutcome& outcome) {
    print_aside(fmt::format("How should these {} be read?\n\n{}\n{}\n",
                            counted(outcome.clips_found, "clip"),
                            fields_table(outcome.reading.fields), readings_list(outcome)));
    if (platform::is_terminal(stdin) && platform::is_terminal(stderr)) {
        std::cerr << "Type a reading's number, or just Enter to stop: " << std::flush;
        std::string answer;
        std::getline(std::cin, answer);
        for (std::size_t number = 1; number <= outcome.readings.size(); ++number) {
            if (trim(answer) == std::to_string(number)) return number;
        }
    }
    const auto guess = std::ranges::find_if(outcome.reading.fields, &FieldRole::guessed);
    fail(
        "Nothing was written. Run this again with one of those readings, or give each guess its "
        "role, as in --field {}.",
        platform::shell_word(fmt::format("{}={}", guess->name, name_of(guess->role))));
}

}  // namespace

void init_command(InitRequest request, const std::string& rater) {
    const std::optional<std::string> blind =
        study_file_at(request.out)
            ? blind_viewer(Snapshot::load(request.out, Certainty::quick), rater)
            : std::nullopt;
    InitOutcome outcome = init_study(request, show_progress);
    if (blind && (outcome.asks || request.dry_run)) {
        fail(
            "{} is scoring blind, and the table of fields would name the models. Someone who has "
            "no scores here can see it with --rater NAME.",
            *blind);
    }
    if (request.dry_run) return print_dry_run(outcome);
    if (outcome.asks) {
        request.reading = ask_for_reading(outcome);
        outcome = init_study(request, show_progress);
    }
    if (blind) {
        print_aside(
            fmt::format("{} is scoring blind, so no model or file is named ({} held back). Someone "
                        "who has no scores here gets the details with --rater NAME.",
                        *blind, counted(outcome.warnings.size(), "warning")));
    } else {
        for (const std::string& warning : outcome.warnings) print_aside(warning);
        if (outcome.readings.size() > 1)
            print_aside("To read it another way, run this again with:" + readings_list(outcome));
        if (outcome.added_anything() && !outcome.reading.fields.empty())
            print_line(fields_table(outcome.reading.fields));
        for (const std::string& assumption : outcome.assumptions) print_line(assumption);
    }
    const std::string study = request.out.string();
    if (request.picks) print_line(pick_outlook(Study::load(request.out)));
    if (!outcome.created && !outcome.added_anything()) {
        print_line(fmt::format("{} is a study already, and there is no clip to add to it.{}", study,
                               request.picks ? " It is judged by picks." : ""));
        return;
    }
    const std::string names =
        blind || outcome.new_models.empty() ? "" : " (" + join_words(outcome.new_models) + ")";
    print_line(fmt::format("{} {}: {}{}, {}, {}.",
                           outcome.created     ? "Made the study"
                           : outcome.read_anew ? "Read again"
                                               : "Added to",
                           study, counted(outcome.new_models.size(), "model"), names,
                           counted(outcome.new_prompts, "prompt"),
                           counted(outcome.new_clips, "clip")));
    if (outcome.advice) print_line(*outcome.advice);
    print_line(fmt::format(
        fmt::runtime(outcome.has_clips ? "Next: `clipjury check {0}`, then `clipjury score {0}`."
                                       : "Next: drop clips on `clipjury setup {0}`, or give each "
                                         "model a `command` and run `clipjury generate {0}`."),
        platform::shell_word(study)));
}

}  // namespace clipjury
