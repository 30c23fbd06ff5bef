// The grammar of the commands that give a result.
#include <fmt/core.h>

#include <map>
#include <memory>

#include "cli/grammar.hpp"
#include "cli/result_commands.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

void add_report_output(CLI::App* command, ReportArguments& report) {
    static const std::map<std::string, ReportFormat> formats{
        {"text", ReportFormat::text}, {"json", ReportFormat::json}, {"csv", ReportFormat::csv},
        {"md", ReportFormat::md},     {"html", ReportFormat::html}, {"table", ReportFormat::table}};
    const auto take = [&report](const std::string& name) { report.format = formats.at(name); };
    command
        ->add_option_function<std::string>("--format", take,
                                           "By default, what -o's extension says, or text")
        ->check(CLI::IsMember({"text", "json", "csv", "md", "html", "table"}));
    command->add_flag("--no-media", report.no_media, "Leave the stills and videos out of the page");
    add_path(command, "-o,--output", report.output, "Write the report to this file");
}

// Where the scores or the picks come from, and what is asked of them.
void add_evidence_options(CLI::App* command, const std::shared_ptr<ReportArguments>& given) {
    CLI::Option* study = add_study(command, given->subject.study);
    add_viewer(command, given->subject.rater);
    add_reveal(command, given->reveal);
    add_path(command, "--scores", given->scores, "A CSV of scores, in place of a study")
        ->excludes(study);
    add_path(command, "--votes", given->votes, "A CSV of picks, in place of a study")
        ->excludes(study, "--scores");
    command
        ->add_option("--rubric", given->rubric,
                     "For --scores: standard (the default), silent-product, or a TOML file")
        ->excludes(study);
    command
        ->add_flag("--race", given->race,
                   "Replay --scores as a race, with its prompts in file order")
        ->excludes(study);
    const auto take_margin = [given](const std::string& text) {
        given->margin = parse_number(text);
        if (given->margin && *given->margin >= 0 && *given->margin <= widest_margin) return;
        throw CLI::ValidationError(
            "--margin", fmt::format("must be a number of points from 0 to {}", widest_margin));
    };
    command
        ->add_option_function<std::string>(
            "--margin", take_margin,
            "The largest loss that does not matter: 0.25 points for --scores, or 0.2 for --votes")
        ->type_name("POINTS")
        ->excludes(study);
    add_text(command, "--baseline", given->baseline, "Compare every other model with this one")
        ->type_name("NAME");
    const auto take_test = [given](const std::string& name) {
        given->test = name == "better" ? BaselineTest::better : BaselineTest::no_worse;
    };
    command
        ->add_option_function<std::string>(
            "--test", take_test,
            "The test that each model must pass against the baseline; by default no_worse")
        ->check(CLI::IsMember({"better", "no_worse"}));
}

void require_a_file_for_its_options(const ReportArguments& given) {
    if (given.scores.empty() && (given.race || (given.margin && given.votes.empty()))) {
        throw CLI::ValidationError("--race and --margin need --scores");
    }
}

void add_gate(CLI::App& app) {
    const auto given = std::make_shared<ReportArguments>();
    const auto json = std::make_shared<bool>(true);
    CLI::App* command = app.add_subcommand(
        "gate",
        "Compare models with a baseline; exit with 3 if any fails, or 4 if any is undecided");
    add_evidence_options(command, given);
    command
        ->add_option_function<std::string>(
            "--format", [json](const std::string& name) { *json = name == "json"; },
            "json by default")
        ->check(CLI::IsMember({"text", "json"}));
    command->callback([given, json] {
        if (given->subject.study.empty() && given->scores.empty() && given->votes.empty())
            throw CLI::ValidationError("gate needs a STUDY, --scores or --votes");
        require_a_file_for_its_options(*given);
        if (const int status = gate_command(*given, *json); status != 0)
            throw CLI::RuntimeError(status);
    });
}

void add_report(CLI::App& app) {
    const auto given = std::make_shared<ReportArguments>();
    CLI::App* command = app.add_subcommand("report", "Give the verdict and the scorecard");
    add_evidence_options(command, given);
    command->add_option("--models", given->models, "Rank only these models")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("A,B");
    add_text(command, "--what-if", given->what_if,
             "Try other weights, as axis=weight,axis=weight; the result is labelled a what-if")
        ->type_name("AXIS=WEIGHT,...");
    add_path(command, "--leaderboard", given->leaderboard,
             "A CSV of public leaderboards, to show beside the result");
    add_path(command, "--against", given->against, "An older study or scores CSV to compare with");
    add_report_output(command, *given);
    command->callback([given] {
        if (given->subject.study.empty() && given->scores.empty() && given->votes.empty() &&
            given->leaderboard.empty()) {
            throw CLI::ValidationError("report needs a STUDY, --scores, --votes or --leaderboard");
        }
        require_a_file_for_its_options(*given);
        report_command(*given);
    });
}

void add_runoff(CLI::App& app) {
    struct Options {
        StudyArguments subject;
        bool reveal = false;
        bool confirmed = false;
    };
    const auto given = std::make_shared<Options>();
    CLI::App* command =
        app.add_subcommand("runoff", "After a close call, go on with the contenders only");
    add_study(command, given->subject.study)->required();
    command->add_flag("--yes", given->confirmed,
                      "Withdraw the others; without it, nothing changes");
    add_viewer(command, given->subject.rater);
    add_reveal(command, given->reveal);
    command->callback([given] { runoff_command(given->subject, given->reveal, given->confirmed); });
}

}  // namespace

void add_result_commands(CLI::App& app) {
    add_report(app);
    add_gate(app);
    add_runoff(app);
}

}  // namespace clipjury
