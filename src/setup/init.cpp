#include "setup/init.hpp"

#include <fmt/format.h>

#include "check/findings.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "setup/merge_import.hpp"
#include "setup/moved_clips.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {
namespace {

Rubric choose_rubric(const InitRequest& request, const StudyPaths& paths) {
    if (!request.rubric) return read_study_rubric(paths);
    Rubric asked = load_rubric(*request.rubric);
    if (!std::filesystem::exists(paths.rubric()) && !std::filesystem::exists(paths.manifest)) {
        return asked;
    }
    Rubric present = read_study_rubric(paths);
    if (const auto changes = rubric_changes(present, asked); !changes.empty()) {
        fail(
            "{} has a rubric already, and init overwrites nothing. With {}:\n  {}\nLeave out "
            "--rubric, or give another --out.",
            paths.folder().string(), *request.rubric, fmt::join(changes, "\n  "));
    }
    return present;
}

void add_named_models(const std::vector<std::string>& names, Manifest& manifest) {
    NameIndex<ModelId> known;
    for (const ManifestModel& model : manifest.models) known.add(model.name, {});
    for (const std::string& given : names) {
        const std::string name(trim(given));
        if (!name.empty() && known.add(name, {})) manifest.models.push_back({name});
    }
}

InitOutcome outcome_of(const Study& before, const MergedImport& merged) {
    const Manifest& was = before.manifest();
    const Manifest& now = merged.manifest;
    InitOutcome outcome{.new_prompts = now.prompts.size() - was.prompts.size(),
                        .new_clips = now.clips.size() - was.clips.size(),
                        .assumptions = merged.assumptions,
                        .warnings = merged.warnings,
                        .advice = advice_on_rounds({before.paths(), now, before.rubric()}),
                        .has_clips = !now.clips.empty()};
    for (ModelId id = was.end_model(); id < now.end_model(); ++id)
        outcome.new_models.push_back(now.model(id).name);
    for (const Path& file : merged.unplaced) {
        outcome.warnings.push_back(fmt::format(
            "Skipped {}: its name gives it no free place in the study. Give a --pattern, or place "
            "it with `clipjury setup`.",
            written_path(before.paths(), file).string()));
    }
    return outcome;
}

// "\n  --reading 2 gives ..." for each but one.
std::string other_readings(const ImportSource& offered, std::optional<std::size_t> taken) {
    std::string lines;
    for (std::size_t i = 0; i < offered.readings.size(); ++i) {
        if (i != taken)
            lines += fmt::format("\n  --reading {} gives {}", i + 1, offered.readings[i].label);
    }
    return lines;
}

std::size_t choose_reading(const InitRequest& request, const Study& study,
                           const ImportSource& offered) {
    if (request.reading && *request.reading - 1 >= offered.readings.size()) {
        fail("There is no reading {}. These are all:{}", *request.reading,
             other_readings(offered, {}));
    }
    if (request.reading && offered.tied) return *request.reading - 1;
    // A study that lists some of the clips has settled how they are read.
    const std::optional<std::size_t> in_use = reading_in_use(study, offered);
    const std::size_t chosen = request.reading ? *request.reading - 1 : in_use.value_or(0);
    const std::string& obstacle = offered.readings[chosen].obstacle;
    if (in_use || obstacle.empty()) return chosen;
    const bool gives_patterns = obstacle.contains('\n');
    if (gives_patterns || offered.readings.size() == 1) throw Error(obstacle);
    throw Error(obstacle +
                other_readings(offered, offered.tied ? std::nullopt : std::optional(chosen)));
}

void add_doubts(const ImportSource& offered, std::size_t chosen, InitOutcome& outcome) {
    const ImportReading& imported = offered.readings[chosen];
    if (!imported.pattern_note.empty())
        outcome.assumptions.insert(outcome.assumptions.begin(), imported.pattern_note);
    // They were said when the clips came, and a study that stays as it is has answered them.
    if (imported.doubts.empty() || !outcome.added_anything()) return;
    outcome.warnings.insert(outcome.warnings.end(), imported.doubts.begin(), imported.doubts.end());
    if (!outcome.created || offered.readings.size() == 1) return;
    outcome.warnings.push_back(
        "To read the folder another way, delete study.toml and run this again:" +
        other_readings(offered, chosen));
}

}  // namespace

InitOutcome init_study(const InitRequest& request, const ProgressCallback& progress) {
    const bool names_the_file = request.out.filename() == "study.toml";
    const StudyPaths paths{names_the_file ? request.out : request.out / "study.toml"};
    ManifestFile file(paths.manifest);
    const Study before(paths,
                       file.existed()
                           ? file.opened()
                           : Manifest{.title = source_folder(request.clips).filename().string()},
                       choose_rubric(request, paths));
    if (before.is_pack()) {
        fail("{} is a pack. Add clips to the original study, and pack it again.",
             paths.folder().string());
    }

    const ImportSource offered = read_source(request.clips, request.pattern, progress);
    const std::size_t chosen = choose_reading(request, before, offered);
    MergedImport merged = merge_import(before, offered.readings[chosen], progress);
    add_named_models(request.models, merged.manifest);
    InitOutcome outcome = outcome_of(before, merged);
    outcome.created = !file.existed();
    add_doubts(offered, chosen, outcome);

    record_identities(paths, merged.manifest, progress);
    make_folder(paths.scores());
    if (outcome.created && !std::filesystem::exists(paths.rubric()))
        write_file(paths.rubric(), before.rubric().source);
    file.save(merged.manifest);  // Last: it makes the folder a study.
    return outcome;
}

}  // namespace clipjury
