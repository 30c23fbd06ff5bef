// The grammar of the commands that take a study.
#include <memory>

#include "cli/grammar.hpp"
#include "cli/terminal.hpp"
#include "record/score_folder.hpp"

namespace clipjury {
namespace {

// What any of these commands may be given.
struct StudyOptions {
    StudyArguments subject;
    std::optional<std::string> scorer;
    WindowOptions window;
    PackArguments pack;
    std::optional<std::string> for_rater;
    std::optional<std::string> cancel;
    std::vector<std::string> files;
    std::vector<std::string> prompts;
    bool undo = false;
    bool details = false;
    bool json = false;
};

std::pair<CLI::App*, std::shared_ptr<StudyOptions>> add_study_command(CLI::App& app,
                                                                      const std::string& name,
                                                                      const std::string& help) {
    auto given = std::make_shared<StudyOptions>();
    CLI::App* command = app.add_subcommand(name, help);
    add_study(command, given->subject.study)->required();
    return {command, given};
}

void add_check(CLI::App& app) {
    const auto [command, given] =
        add_study_command(app, "check", "Say what would make the comparison unfair");
    add_viewer(command, given->subject.rater);
    add_listing_format(command, given->json);
    command->add_flag("--details", given->details,
                      "Say which model has which length, shape or logo");
    command->callback([given] { check_command(given->subject, given->details, given->json); });
}

void add_score(CLI::App& app, const WindowOpeners& windows) {
    const auto [command, given] =
        add_study_command(app, "score", "Score a study blind, in the window");
    add_text(command, "--rater", given->scorer, "Who is scoring; without it, the window asks")
        ->type_name("NAME");
    add_window_options(command, given->window);
    command->callback([given, &windows] {
        windows.open_scoring(given->subject.study, given->scorer, given->window, show_progress);
    });
}

void add_status(CLI::App& app) {
    const auto [command, given] =
        add_study_command(app, "status", "Show each rater's progress, and no results");
    add_listing_format(command, given->json);
    command->callback([given] { status_command(given->subject.study, given->json); });
}

void add_skip(CLI::App& app) {
    const auto [command, given] =
        add_study_command(app, "skip", "Let a race skip a prompt that nobody has begun");
    command->add_option("PROMPT", given->prompts, "A prompt's id")->type_name("ID")->required();
    command->add_flag("--undo", given->undo, "Put a skipped prompt back in the race");
    command->callback([given] { skip_command(given->subject.study, given->prompts, given->undo); });
}

void add_same_shot(CLI::App& app) {
    const auto [command, given] = add_study_command(
        app, "same-shot", "Keep the scores of clips that were replaced by the same shot");
    command->add_option("FILE", given->files, "The new file; without it, every clip that changed")
        ->type_name("PATH");
    command->callback([given] {
        same_shot_command(given->subject.study, {given->files.begin(), given->files.end()});
    });
}

void add_rubric(CLI::App& app) {
    const auto [command, given] =
        add_study_command(app, "rubric", "Print the rubric that locked at the first score or pack");
    command->callback([given] { rubric_command(given->subject.study); });
}

void add_pack(CLI::App& app) {
    const auto [command, given] =
        add_study_command(app, "pack", "Make a copy for an outside rater, with no model named");
    CLI::Option* out = add_path(command, "--out", given->pack.out,
                                "A new or empty folder; with --web, also a new FILE.zip");
    CLI::Option* rater =
        add_text(command, "--for", given->for_rater, "Pack only what this rater still has to score")
            ->type_name("NAME");
    CLI::Option* web =
        command->add_flag("--web", given->pack.web, "For a rater who has only a browser")
            ->needs(rater);
    command->add_option("--return-to", given->pack.return_to, "Where the page says to send scores")
        ->type_name("TEXT")
        ->needs(web);
    add_text(command, "--cancel", given->cancel,
             "Cancel a pack that has not come back, which unlocks the rubric")
        ->type_name("ID|NAME")
        ->excludes(out, rater);
    add_viewer(command, given->subject.rater);
    command->callback([given] {
        if (given->cancel) {
            cancel_pack_command(given->subject.study, *given->cancel);
            return;
        }
        if (given->pack.out.empty()) throw CLI::RequiredError("--out");
        if (given->for_rater) given->pack.for_rater = checked_rater_name(*given->for_rater);
        pack_command(given->subject, given->pack);
    });
}

void add_collect(CLI::App& app) {
    const auto [command, given] = add_study_command(
        app, "collect", "Add the scores that raters sent back, and say what they change");
    command->add_option("FILE", given->files, "A returned score file, or a pack's folder")
        ->type_name("PATH")
        ->required();
    command->callback([given] {
        collect_command(given->subject.study, {given->files.begin(), given->files.end()});
    });
}

}  // namespace

void add_study_commands(CLI::App& app, const WindowOpeners& windows) {
    add_check(app);
    add_score(app, windows);
    add_status(app);
    add_skip(app);
    add_same_shot(app);
    add_rubric(app);
    add_pack(app);
    add_collect(app);
}

}  // namespace clipjury
