#include "study/import/init.hpp"

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "study/check/findings.hpp"
#include "study/import/merge_import.hpp"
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
    // A study that lists some of the clips has settled how they are read.
    const std::optional<std::size_t> in_use = reading_in_use(before, offered);
    const ImportReading& imported = offered.readings[in_use.value_or(0)];
    if (!in_use && !imported.obstacle.empty()) throw Error(imported.obstacle);
    MergedImport merged = merge_import(before, imported, progress);
    add_named_models(request.models, merged.manifest);
    InitOutcome outcome = outcome_of(before, merged);
    outcome.created = !file.existed();

    make_folder(paths.scores());
    if (outcome.created && !std::filesystem::exists(paths.rubric()))
        write_file(paths.rubric(), before.rubric().source);
    if (outcome.created || outcome.added_anything())
        file.save(merged.manifest);  // Last: it makes the folder a study.
    return outcome;
}

}  // namespace clipjury
