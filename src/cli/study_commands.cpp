// The commands that look after a study and show no results.
#include <cstdio>
#include <functional>

#include "cli/commands.hpp"
#include "cli/listings.hpp"
#include "cli/reveal_gate.hpp"
#include "cli/terminal.hpp"
#include "cli/web_commands.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "exchange/collect.hpp"
#include "exchange/pack.hpp"
#include "platform/shell.hpp"
#include "platform/system.hpp"
#include "record/records.hpp"

namespace clipjury {
namespace {

void print_roster_notes(const Roster& roster) {
    for (const std::string& note : roster.notes) print_aside(note);
    for (const std::string& advice : roster.advice) print_aside(advice);
}

}  // namespace

void check_command(const StudyArguments& arguments, bool json) {
    const Study study = Study::load(arguments.study);
    const Roster roster = read_roster(study.paths());
    require_locked_rubric(study, roster);
    print_roster_notes(roster);
    // check never blocks, so a score file that cannot be read is one more thing to warn of.
    std::vector<std::string> problems;
    const std::vector<RaterRecord> records = readable_records(study, roster, &problems);
    for (const std::string& problem : problems) print_aside(problem);
    std::vector<Finding> findings = [&] {
        StatusLine line;
        return check_study(study, study.active_models(), records, std::ref(line));
    }();
    const auto blind = blind_viewer(study, arguments.rater);
    if (study.is_pack()) {
        findings = blinded(findings);
    } else if (!findings.empty() && blind) {
        findings = blinded(findings);
        print_aside(
            fmt::format("{} is scoring blind, so no model, file or figure is named. Someone "
                        "who has no scores here gets the details with --rater NAME.",
                        *blind));
    }
    print_findings(findings, json);
}

void status_command(const Path& study, bool json) {
    const Study loaded = Study::load(study);
    const Roster roster = read_roster(loaded.paths());
    print_roster_notes(roster);
    print_progress(loaded, roster, read_records(loaded, roster), json);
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

void pack_command(const StudyArguments& arguments, const PackArguments& pack) {
    const Study study = Study::load(arguments.study);
    const bool blind = blind_viewer(study, arguments.rater).has_value();
    if (pack.web) {
        web_pack_command(arguments.study, pack.for_rater, pack.out, blind, pack.return_to);
        return;
    }
    const PackOutcome outcome = make_pack(study, pack.out, blind, pack.for_rater);
    for (const std::string& warning : outcome.warnings) print_aside(warning);
    print_line(fmt::format(
        "Packed {}, for {}, in {}. Send that folder; the rater runs `clipjury score` on it.\n"
        "Take in the file that they get in its scores/ with `clipjury collect {} FILE`.\n"
        "Keep {}: it is the key to the pack. The rubric is now locked.",
        counted(outcome.clips, "clip"), counted(outcome.scores, "score"), pack.out.string(),
        platform::shell_word(study.paths().folder().string()), outcome.key.string()));
}

void cancel_pack_command(const Path& study, const std::string& id_or_rater) {
    const StudyPaths paths = StudyPaths::locate(study);
    for (const PackKey& key : cancel_pack(paths, id_or_rater)) {
        print_line(fmt::format("Cancelled the pack {}.", key.id));
    }
    print_line(read_roster(paths).lock() == nullptr
                   ? "The rubric is not locked."
                   : "The rubric stays locked, by a score or by another pack.");
}

void collect_command(const Path& study, const std::vector<Path>& files) {
    for (const Collected& collected : collect(Study::load(study), files)) {
        print_line(printable_line(describe(collected)));
        for (const std::string& warning : collected.warnings) print_aside(warning);
    }
}

}  // namespace clipjury
