#include "setup/init.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/study_file.hpp"
#include "core/text.hpp"
#include "setup/draft.hpp"
#include "setup/merge_import.hpp"
#include "setup/moved_clips.hpp"
#include "setup/new_clips.hpp"
#include "study/sweep.hpp"

namespace clipjury {
namespace {

// The reading that a request asks for, and the rules among whose readings --reading counts.
struct AskedReading {
    ImportReading reading;
    FolderRules base;
    FolderRules unasked;  // Those that the study would have gone by, if they need no guess.
};

AskedReading read_as_asked(const InitRequest& request, const Study& study,
                           const ImportSource& source) {
    const FolderRules& stored = study.manifest().fields;
    const bool new_pattern = request.pattern && *request.pattern != stored.pattern;
    const FolderRules fresh{.pattern = request.pattern.value_or(
                                is_own_source(study, source.path()) ? stored.pattern : "")};
    AskedReading asked{
        request.pattern ? source.read(new_pattern ? fresh : stored) : read_for(study, source),
        fresh};
    if (!new_pattern && !asked.reading.has_guess()) asked.unasked = asked.reading.rules;
    // A question about new clips leaves the stored roles as they are.
    const bool keeps_stored = !new_pattern && is_own_source(study, source.path());
    if (keeps_stored && (asked.reading.has_guess() || !request.fields.empty())) asked.base = stored;
    for (const auto& [name, role] : request.fields)
        asked.base = with_role(asked.base, asked.reading.fields, name, role);
    // One field's new role may have moved another that was given before it.
    for (const auto& [name, role] : request.fields)
        asked.base.roles[field_called(asked.reading.fields, name).name] = role;
    if (!request.fields.empty()) asked.reading = source.read(asked.base);
    if (!request.reading) return asked;
    const std::vector<OfferedReading> offered = source.readings(asked.base);
    if (*request.reading > std::max<std::size_t>(offered.size(), 1)) {
        throw Error(fmt::format("There is no reading {}.", *request.reading),
                    {.in_terminal = "--dry-run lists them."});
    }
    if (!offered.empty()) asked.reading = source.read(offered[*request.reading - 1].rules);
    return asked;
}

// A clip that has only been moved raises no question about how to read it.
Study with_moves_followed(const Study& study, const ImportReading& reading,
                          const ProgressCallback& progress) {
    return {study.paths(), follow_moved_clips(study, reading, progress).manifest, study.rubric()};
}

// A study that stays as it is has answered every question.
bool brings_new_clips(const Study& study, const ImportReading& reading) {
    std::set<Path> known;
    for (const ManifestClip& clip : study.manifest().clips)
        known.insert(listed_as(study.paths().resolve(clip.file)));
    for (const Path& file : study.manifest().ignored)
        known.insert(listed_as(study.paths().resolve(file)));
    return std::ranges::any_of(reading.found.clips, [&](const ManifestClip& clip) {
        return !known.contains(listed_as(clip.file));
    });
}

// The same flags again change nothing, so a model that was renamed keeps its name.
bool is_read_anew(const InitRequest& request, const Study& study, const AskedReading& asked) {
    const ImportReading& reading = asked.reading;
    if (!request.pattern && !request.reading && request.fields.empty()) return false;
    return study.manifest().fields == FolderRules{}
               ? regroups(study, reading) || reading.rules.count_from_zero
               : reading.rules != asked.unasked;
}

void count_additions(const Manifest& was, const Manifest& now, InitOutcome& outcome) {
    outcome.new_prompts = now.prompts.size() - was.prompts.size();
    outcome.new_clips = now.clips.size() - was.clips.size();
    for (ModelId id = was.end_model(); id < now.end_model(); ++id)
        outcome.new_models.push_back(now.model(id).name);
    outcome.has_clips = !now.clips.empty();
}

}  // namespace

InitOutcome init_study(const InitRequest& request, const ProgressCallback& progress) {
    const bool names_the_file = request.out.filename() == study_file_name;
    Draft draft({names_the_file ? request.out : request.out / study_file_name}, request.rubric);
    const Study before = draft.study();
    const ImportSource source = request.pattern
                                    ? ImportSource(request.clips, *request.pattern, progress)
                                    : open_source(before, request.clips, progress);
    AskedReading asked = read_as_asked(request, before, source);
    ImportReading& reading = asked.reading;
    const Study followed = with_moves_followed(before, reading, progress);
    const bool anew = draft.saved() && is_read_anew(request, before, asked);
    const bool changes = anew || !draft.saved() || brings_new_clips(followed, reading);
    InitOutcome outcome{.created = !draft.saved(),
                        .read_anew = anew && !draft.has_score_files(),
                        .asks = changes && reading.has_guess(),
                        .reading = static_cast<const ReadingNotes&>(reading),
                        .clips_found = reading.found.clips.size()};
    if (outcome.asks || request.dry_run || (changes && reading.could_count_from_zero)) {
        for (const OfferedReading& offered : source.readings(asked.base))
            outcome.readings.push_back(offered.label);
    }
    if (outcome.asks || request.dry_run) return outcome;
    const bool matches_none = request.pattern && reading.found.clips.empty();
    if (!reading.obstacle.empty() &&
        (anew || matches_none || !reading_in_use(followed, {&reading, 1}))) {
        throw Error(
            reading.obstacle,
            {.in_terminal = reading.fields.empty() ? ""
                                                   : "--dry-run shows the fields, and --field or "
                                                     "--pattern says how to read them."});
    }

    const bool turns_to_picks = request.picks && !before.manifest().plan.picks;
    if (turns_to_picks && read_score_folder(before).lock() != nullptr) {
        fail("{} has scores, so it cannot be changed to picks. Give another --out.",
             before.paths().folder().string());
    }
    if (changes) outcome.warnings = reading.doubts;
    draft.try_import(source, std::move(reading), anew, progress);
    draft.try_models(request.models);
    count_additions(outcome.read_anew ? Manifest{} : before.manifest(), draft.manifest(), outcome);
    outcome.assumptions = draft.assumptions();
    outcome.warnings.insert(outcome.warnings.begin(), draft.warnings().begin(),
                            draft.warnings().end());
    for (const LooseClip& clip : draft.editable().tray) {
        outcome.warnings.push_back(
            fmt::format("Skipped {}: its name does not match an empty cell of the study. Give a "
                        "--pattern, or place it with `clipjury setup`.",
                        clip.file.string()));
    }
    draft.keep_tried(progress);
    if (turns_to_picks) draft.edit([](EditableStudy& study) { study.manifest.plan.ask(""); });
    outcome.advice =
        outcome.created && !request.picks && is_a_sweep(draft.manifest())
            ? "These are settings of one model. To find the best in ten minutes, by picking from "
              "side-by-side clips, run this again with --picks."
            : advice_on_rounds(draft.study());
    return outcome;
}

}  // namespace clipjury
