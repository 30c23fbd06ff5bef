#include "setup/repeat.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/image_sequence.hpp"
#include "core/names/portable_name.hpp"
#include "core/random.hpp"
#include "core/study_file.hpp"
#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {
namespace {

bool is_within(const Path& relative) { return !relative.empty() && *relative.begin() != ".."; }

std::vector<ModelId> kept_models(const Study& old, std::span<const std::string> names) {
    std::vector<ModelId> kept;
    kept.reserve(names.size());
    for (const std::string& name : names) {
        const auto model = old.find_model(std::string(trim(name)));
        if (!model) fail("The study has no model \"{}\" to keep.", name);
        kept.push_back(*model);
    }
    return kept;
}

// A command runs in its study's folder, so a script that it names there needs its whole path.
void anchor_command(const StudyPaths& old, std::vector<std::string>& command) {
    for (std::string& word : command) {
        std::error_code ignored;
        if (Path(word).is_relative() &&
            std::filesystem::is_regular_file(old.folder() / word, ignored))
            word = (real_path(old.folder()) / word).lexically_normal().string();
    }
}

// All that was the old study's own doing is taken out, and its clips with it.
Manifest next_manifest(const Study& old, const RepeatRequest& request,
                       std::span<const ModelId> kept, const Path& out) {
    Manifest next = old.manifest();
    // To leave clips uneven is a choice about those clips.
    if (next.trim == false) next.trim.reset();
    if (next.crop == false) next.crop.reset();
    next.id = random_token();
    next.title = out.filename().string();
    next.previous = real_path(old.paths().folder()).lexically_proximate(out);
    next.conclusion.clear();
    next.ignored.clear();
    next.clips.clear();
    next.plan.handovers.clear();
    next.plan.first_look.clear();
    for (ManifestPrompt& prompt : next.prompts) prompt.skip = false;
    for (ModelId id; id < next.end_model(); ++id) {
        ManifestModel& model = next.models[id.index()];
        anchor_command(old.paths(), model.command);
        model.formerly.clear();
        if (!kept.empty()) model.withdrawn = std::ranges::count(kept, id) == 0;
    }
    if (!kept.empty()) {
        next.plan.baseline = next.model(kept.front()).name;
        next.plan.test = BaselineTest::better;
    }
    for (const std::string& typed : request.add) {
        const std::string name(trim(typed));
        const auto known = old.find_model(name);
        if (name.empty()) fail("Give the new model a name.");
        if (known && std::ranges::count(kept, *known) > 0)
            fail("{} is kept with its clips, so the new model needs another name.", name);
        if (known) {
            next.models[known->index()].withdrawn = false;
        } else {
            next.models.push_back({name});
        }
    }
    return next;
}

// A file keeps its place within the study, so that new ones are read by the same names.
Path bring_along(const Study& old, const Path& written, const Path& else_named,
                 const Path& folder) {
    const Path source = old.paths().resolve(written);
    Path place =
        source.lexically_normal().lexically_relative(old.paths().folder().lexically_normal());
    std::error_code ignored;
    if (!is_within(place) || !std::filesystem::exists(source, ignored)) {
        place = else_named;
        if (!is_sequence(source)) place += source.extension();
    }
    // Prompts may share a reference image.
    if (!std::filesystem::exists(folder / place, ignored)) copy_clip(source, folder / place);
    return place;
}

}  // namespace

void repeat_study(const Snapshot& old, const RepeatRequest& request,
                  const ProgressCallback& progress) {
    const Study& study = old.study;
    if (study.is_pack()) fail("A pack cannot be repeated. Repeat the study that it was made from.");
    require_locked_rubric(study, old.folder);
    const Path out = real_path(request.out);
    if (is_within(out.lexically_relative(real_path(study.paths().folder()))))
        fail("The new study must be outside the old one's folder. Choose a place beside it.");
    require_empty_place(request.out);
    const std::vector<ModelId> kept = kept_models(study, request.keep);
    Manifest next = next_manifest(study, request, kept, out);

    make_folder(out.parent_path());
    PendingFile pending(out);
    make_folder(pending.path() / "scores");
    for (ManifestPrompt& prompt : next.prompts) {
        if (prompt.reference.empty()) continue;
        prompt.reference = bring_along(
            study, prompt.reference, Path("references") / portable_name(prompt.id), pending.path());
    }
    const std::vector<ManifestClip>& clips = study.manifest().clips;
    for (std::size_t i = 0; i < clips.size(); ++i) {
        if (std::ranges::count(kept, clips[i].model) == 0) continue;
        progress({"Copying the clips", i, clips.size()});
        ManifestClip& clip = next.clips.emplace_back(clips[i]);
        clip.same_as.clear();
        clip.star.reset();
        if (!clip.delivered()) continue;
        const std::string name =
            next.prompt(clip.prompt).id + (clip.seed.empty() ? "" : "_") + clip.seed;
        clip.file = bring_along(
            study, clip.file,
            Path(portable_name(next.model(clip.model).name)) / portable_name(name), pending.path());
    }
    if (request.adjust) request.adjust(next);
    write_file(pending.path() / "rubric.toml", read_study_rubric(study.paths()).source);
    ManifestFile(pending.path() / study_file_name).save(next);
    pending.commit();
}

void bring_back(Manifest& manifest, ModelId model) {
    bool& withdrawn = manifest.models[model.index()].withdrawn;
    if (withdrawn && !manifest.previous.empty())
        withdrawn = std::ranges::count(manifest.clips, model, &ManifestClip::model) > 0;
}

}  // namespace clipjury
