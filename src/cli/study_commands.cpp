// The commands that look after a study and show no results.
#include <cstdio>

#include "cli/commands.hpp"
#include "cli/listings.hpp"
#include "cli/terminal.hpp"
#include "core/error.hpp"
#include "core/shell.hpp"
#include "core/text.hpp"
#include "platform/system.hpp"
#include "study/pack/pack.hpp"
#include "study/scores/blindness.hpp"

namespace clipjury {
namespace {

// check never blocks, so a score file that cannot be read is one more thing to warn of.
std::vector<RaterRecord> readable_records(const Study& study, const Roster& roster) {
    for (const UnreadableScores& file : roster.unreadable) print_aside(file.message);
    std::vector<RaterRecord> records;
    for (const ScoreFileHead& head : roster.files) {
        try {
            records.push_back(read_record(study, head));
        } catch (const Error& error) {
            print_aside(error.what());
        }
    }
    return records;
}

}  // namespace

void check_command(const StudyArguments& arguments, bool json) {
    const Study study = Study::load(arguments.study);
    const Roster roster = read_roster(study.paths());
    require_locked_rubric(study, roster);
    for (const std::string& note : roster.notes) print_aside(note);
    std::vector<Finding> findings =
        check_study(study, study.active_models(), readable_records(study, roster));
    if (study.is_pack()) {
        findings = blinded(findings);
    } else if (!findings.empty() && must_not_see_names(study, arguments.rater)) {
        findings = blinded(findings);
        print_aside(
            fmt::format("{} is scoring blind, so no model, file or figure is named. Someone "
                        "who has no scores here gets the details with --rater NAME.",
                        arguments.rater));
    }
    print_findings(findings, json);
}

void status_command(const Path& study, bool json) {
    const Study loaded = Study::load(study);
    const Roster roster = read_roster(loaded.paths());
    for (const std::string& note : roster.notes) print_aside(note);
    print_progress(loaded, read_records(loaded, roster), json);
}

void rubric_command(const Path& study) {
    // A lock is printed without reading rubric.toml, which `> rubric.toml` has just emptied.
    const StudyPaths paths = StudyPaths::locate(study);
    const Roster roster = read_roster(paths);
    const RubricLock* lock = roster.lock();
    if (lock == nullptr) print_aside("Nobody has scored yet, so this rubric is not locked.");
    const std::string source = lock != nullptr ? lock->rubric : read_study_rubric(paths).source;
    print_document(platform::is_terminal(stdout) ? printable(source) : source);
}

void pack_command(const StudyArguments& arguments, const Path& out) {
    const Study study = Study::load(arguments.study);
    const Roster roster = read_roster(study.paths());
    require_locked_rubric(study, roster);
    const PackOutcome outcome = make_pack(study, out, must_not_see_names(study, arguments.rater));
    for (const std::string& warning : outcome.warnings) print_aside(warning);
    print_line(
        fmt::format("Packed {} in {}. Send that folder; the rater runs `clipjury score` on it.\n"
                    "The file that they get in its scores/ counts once it is copied into {}.\n"
                    "Keep {}: it is the key to the pack.",
                    counted(outcome.clips, "clip"), out.string(), study.paths().scores().string(),
                    outcome.key.string()));
}

}  // namespace clipjury
