// The grammar of the commands that take a study.
#include <map>
#include <memory>

#include "cli/grammar.hpp"

namespace clipjury {
namespace {

// What any of these commands, but `report`, may be given.
struct StudyOptions {
    StudyArguments subject;
    std::optional<std::string> scorer;
    WindowOptions window;
    Path out;
    bool json = false;
    bool reveal = false;
    bool confirmed = false;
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
    command->callback([given] { check_command(given->subject, given->json); });
}

void add_score(CLI::App& app, const WindowOpeners& windows) {
    const auto [command, given] =
        add_study_command(app, "score", "Score a study blind, in the window");
    add_text(command, "--rater", given->scorer, "Who is scoring; without it, the window asks")
        ->type_name("NAME");
    add_window_options(command, given->window);
    command->callback([given, &windows] {
        windows.open_scoring(given->subject.study, given->scorer, given->window);
    });
}

void add_status(CLI::App& app) {
    const auto [command, given] =
        add_study_command(app, "status", "Show each rater's progress, and no results");
    add_listing_format(command, given->json);
    command->callback([given] { status_command(given->subject.study, given->json); });
}

void add_report_output(CLI::App* command, ReportArguments& report) {
    static const std::map<std::string, ReportFormat> formats{
        {"text", ReportFormat::text}, {"json", ReportFormat::json}, {"csv", ReportFormat::csv},
        {"md", ReportFormat::md},     {"html", ReportFormat::html}, {"table", ReportFormat::table}};
    const auto take = [&report](const std::string& name) { report.format = formats.at(name); };
    command
        ->add_option_function<std::string>("--format", take,
                                           "By default, what -o's extension says, or text")
        ->check(CLI::IsMember({"text", "json", "csv", "md", "html", "table"}));
    add_path(command, "-o,--output", report.output, "Write the report to this file");
}

void add_report(CLI::App& app) {
    const auto given = std::make_shared<ReportArguments>();
    CLI::App* command = app.add_subcommand("report", "Give the verdict and the scorecard");
    CLI::Option* study = add_study(command, given->subject.study);
    add_viewer(command, given->subject.rater);
    add_reveal(command, given->reveal);
    add_path(command, "--scores", given->scores, "Report on a CSV of scores, not on a study")
        ->excludes(study);
    command
        ->add_option("--rubric", given->rubric,
                     "For --scores: standard (the default), silent-product, or a TOML file")
        ->excludes(study);
    command->add_option("--models", given->models, "Rank only these")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("A,B");
    add_text(command, "--what-if", given->what_if, "Try other weights, labelled as a what-if")
        ->type_name("AXIS=WEIGHT,...");
    add_path(command, "--leaderboard", given->leaderboard,
             "A CSV of public leaderboards, to show beside the result");
    add_path(command, "--against", given->against, "An older study or scores CSV to compare with");
    add_report_output(command, *given);
    command->callback([given] {
        if (given->subject.study.empty() && given->scores.empty() && given->leaderboard.empty()) {
            throw CLI::ValidationError("report needs a STUDY, --scores or --leaderboard");
        }
        report_command(*given);
    });
}

void add_runoff(CLI::App& app) {
    const auto [command, given] =
        add_study_command(app, "runoff", "After a close call, go on with the contenders only");
    command->add_flag("--yes", given->confirmed,
                      "Withdraw the others; without it, nothing changes");
    add_viewer(command, given->subject.rater);
    add_reveal(command, given->reveal);
    command->callback([given] { runoff_command(given->subject, given->reveal, given->confirmed); });
}

void add_rubric(CLI::App& app) {
    const auto [command, given] =
        add_study_command(app, "rubric", "Print the rubric that locked at the first score");
    command->callback([given] { rubric_command(given->subject.study); });
}

void add_pack(CLI::App& app) {
    const auto [command, given] =
        add_study_command(app, "pack", "Make a copy for an outside rater, with no model named");
    add_path(command, "--out", given->out, "A new or empty folder")->required();
    add_viewer(command, given->subject.rater);
    command->callback([given] { pack_command(given->subject, given->out); });
}

}  // namespace

void add_study_commands(CLI::App& app, const WindowOpeners& windows) {
    add_check(app);
    add_score(app, windows);
    add_status(app);
    add_report(app);
    add_runoff(app);
    add_rubric(app);
    add_pack(app);
}

}  // namespace clipjury
