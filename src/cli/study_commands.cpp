// The commands that look after a study and show no results.
#include <algorithm>
#include <cstdio>
#include <functional>

#include "cli/commands.hpp"
#include "cli/listings.hpp"
#include "cli/reveal_gate.hpp"
#include "cli/terminal.hpp"
#include "cli/web_commands.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "decide/team.hpp"
#include "exchange/collect.hpp"
#include "exchange/pack.hpp"
#include "platform/shell.hpp"
#include "platform/system.hpp"
#include "record/blindness.hpp"
#include "record/item_finder.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {
namespace {

void print_folder_notes(const ScoreFolder& folder) {
    for (const std::string& note : folder.notes) print_aside(note);
    for (const std::string& advice : folder.advice) print_aside(advice);
}

}  // namespace

void check_command(const StudyArguments& arguments, bool details, bool json) {
    const Snapshot snapshot = Snapshot::load(arguments.study, Certainty::exact, show_progress);
    const Study& study = snapshot.study;
    require_locked_rubric(study, snapshot.folder);
    print_folder_notes(snapshot.folder);
    // check never blocks, so a score file that cannot be read is one more thing to warn of.
    for (const std::string& problem : snapshot.problems) print_aside(problem);
    std::vector<Finding> findings = check_study(snapshot, study.active_models(), show_progress);
    const auto blind = blind_viewer(snapshot, arguments.rater);
    if (study.is_pack()) {
        findings = blinded(findings);
    } else if (!details && !findings.empty() && blind) {
        findings = blinded(findings);
        print_aside(fmt::format(
            "{} is scoring blind, so no model, file or figure is named. --details names them.",
            *blind));
    } else if (!details && !findings.empty() && !has_revealed(snapshot, arguments.rater) &&
               findings.front().kind <= FindingKind::masked_logo) {
        findings = blinded(findings, Secrecy::looks);
        print_aside(
            "You might still score this study, so this does not say which model has which length, "
            "shape or logo. --details does.");
    }
    print_findings(findings, json);
}

void status_command(const Path& study, bool json) {
    const Snapshot snapshot = Snapshot::load(study, Certainty::quick, show_progress);
    print_folder_notes(snapshot.folder);
    snapshot.require_readable();
    print_progress(snapshot, json);
}

void skip_command(const Path& study, const std::vector<std::string>& prompts, bool undo) {
    skip_prompts(Snapshot::load(study, Certainty::quick, show_progress), prompts, !undo);
    print_line(printable_line(
        fmt::format("The race {} {}.", undo ? "no longer skips" : "skips", join_words(prompts))));
}

void same_shot_command(const Path& study, const std::vector<Path>& files) {
    const Snapshot snapshot = Snapshot::load(study, Certainty::exact, show_progress);
    snapshot.require_readable();
    const auto replaced = replaced_clips(snapshot.study, snapshot.records);
    Remedy remedy{.kind = RemedyKind::same_shot};
    if (files.empty()) remedy.same_shots = replaced;
    for (const Path& file : files) {
        const auto found = std::ranges::find_if(replaced, [&](const auto& clip) {
            return real_path(snapshot.study.file_of(clip.first).path) == real_path(file);
        });
        if (found == replaced.end())
            fail("{} has not replaced a clip that has scores.", file.string());
        remedy.same_shots.insert(*found);
    }
    if (remedy.same_shots.empty()) fail("No clip has changed since it was scored.");
    edit_manifest(snapshot.study.paths().manifest,
                  [&](Manifest& edited) { apply_remedy(remedy, edited); });
    print_line(fmt::format("The earlier scores of {} count again.",
                           counted(remedy.same_shots.size(), "clip")));
}

void rubric_command(const Path& study) {
    // A lock is printed without reading rubric.toml, which `> rubric.toml` has just emptied.
    const StudyPaths paths = StudyPaths::locate(study);
    const ScoreFolder folder =
        read_score_folder({paths, ManifestFile(paths.manifest).opened(), {}});
    const RubricLock* lock = folder.lock();
    if (lock == nullptr) print_aside("Nobody has scored yet, so this rubric is not locked.");
    const std::string source = lock != nullptr ? lock->rubric : read_study_rubric(paths).source;
    print_document(platform::is_terminal(stdout) ? printable(source) : source);
}

void pack_command(const StudyArguments& arguments, const PackArguments& pack) {
    const Snapshot snapshot = Snapshot::load(arguments.study, Certainty::exact, show_progress);
    const Study& study = snapshot.study;
    const bool blind = blind_viewer(snapshot, arguments.rater).has_value();
    if (pack.web) {
        web_pack_command(snapshot, pack.for_rater, pack.out, blind, pack.return_to);
        return;
    }
    const CancelOnInterrupt cancel;
    const PackOutcome outcome =
        make_pack(snapshot, pack.out, blind, pack.for_rater, std::ref(cancel));
    for (const std::string& warning : outcome.warnings) print_aside(warning);
    print_line(fmt::format(
        "Packed {}, for {}, in {}. Send that folder; the rater runs `clipjury score` on it.\n"
        "Collect the file that appears in its scores/ with `clipjury collect {} FILE`.\n"
        "Keep {}: it is the key to the pack. The rubric is now locked.",
        counted(outcome.clips, "clip"), counted(outcome.scores, "score"), pack.out.string(),
        platform::shell_word(study.paths().folder().string()), outcome.key.string()));
}

void cancel_pack_command(const Path& study, const std::string& id_or_rater) {
    const Study loaded = Study::load(study);
    for (const PackKey& key : cancel_pack(loaded, id_or_rater)) {
        print_line(fmt::format("Cancelled the pack {}.", key.id));
    }
    print_line(read_score_folder(loaded).lock() == nullptr
                   ? "The rubric is not locked."
                   : "The rubric stays locked, by a score or by another pack.");
}

void collect_command(const Path& study, const std::vector<Path>& files) {
    for (const Collected& collected :
         collect(Snapshot::load(study, Certainty::exact, show_progress), files)) {
        print_line(printable_line(describe(collected)));
        for (const std::string& warning : collected.warnings) print_aside(warning);
    }
}

}  // namespace clipjury
