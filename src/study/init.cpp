#include "study/init.hpp"

#include <fmt/format.h>

#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scan/scan.hpp"
#include "study/findings.hpp"
#include "study/inspection.hpp"
#include "study/manifest_text.hpp"

namespace clipjury {
namespace {

// Without links, so that ".." in a relative path leads where it seems to.
Path real_place(const Path& path) {
    std::error_code error;
    const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
    if (error) fail("Cannot reach {}: {}.", path.string(), error.message());
    return real.has_filename() ? real : real.parent_path();
}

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

// Adds scanned clips to a manifest whose author may have renamed its models and prompts since.
class ManifestGrower {
public:
    ManifestGrower(const Study& before, const ScanResult& scan, InitOutcome& outcome)
        : before_(before), scan_(scan), outcome_(outcome), manifest_(before.manifest()) {}

    Manifest grow(const Path& clips_folder) {
        const Path study_folder = real_place(before_.paths().folder());
        const Path real_clips = real_place(clips_folder);
        for (const ScannedClip* clip : find_unlisted()) {
            const Path real = real_clips / clip->path.lexically_relative(clips_folder);
            add(*clip, real.lexically_normal().lexically_relative(study_folder));
        }
        return std::move(manifest_);
    }

private:
    // A link counts under its own name: two links to one file are two clips.
    static Path listed_as(const Path& path) {
        const Path whole =
            std::filesystem::absolute(path.has_filename() ? path : path.parent_path());
        return real_place(whole.parent_path()) / whole.filename();
    }

    std::vector<const ScannedClip*> find_unlisted() {
        std::map<Path, ClipId> listed;
        for (ClipId id; id < manifest_.end_clip(); ++id) {
            if (manifest_.clip(id).delivered())
                listed.emplace(listed_as(before_.file_of(id).path), id);
        }
        std::vector<const ScannedClip*> unlisted;
        for (const ScannedClip& clip : scan_.clips) {
            const auto found = listed.empty() ? listed.end() : listed.find(listed_as(clip.path));
            if (found == listed.end()) {
                unlisted.push_back(&clip);
            } else {
                models_.add(clip.model, manifest_.clip(found->second).model);
                prompts_.add(clip.prompt, manifest_.clip(found->second).prompt);
            }
        }
        return unlisted;
    }

    ModelId model_for(const std::string& name) {
        if (const auto known = models_.find(name)) return *known;
        if (const auto known = before_.find_model(name)) return *known;
        models_.add(name, manifest_.end_model());
        manifest_.models.push_back({.name = name});
        outcome_.new_models.push_back(name);
        return manifest_.end_model() - 1;
    }

    PromptId prompt_for(const std::string& id) {
        if (const auto known = prompts_.find(id)) return *known;
        if (const auto known = before_.find_prompt(id)) return *known;
        prompts_.add(id, manifest_.end_prompt());
        const auto text = scan_.prompt_texts.find(id);
        manifest_.prompts.push_back({id, text == scan_.prompt_texts.end() ? "" : text->second});
        ++outcome_.new_prompts;
        return manifest_.end_prompt() - 1;
    }

    void add(const ScannedClip& clip, const Path& file) {
        if (to_utf8(to_code_points(file.string())) != file.string()) {
            outcome_.warnings.push_back(fmt::format(
                "Skipped {}: study.toml cannot hold a path that is not UTF-8. Rename it.",
                clip.path.string()));
            return;
        }
        const ModelId model = model_for(clip.model);
        const PromptId prompt = prompt_for(clip.prompt);
        if (const auto taken = before_.find_clip(model, prompt, clip.seed)) {
            outcome_.warnings.push_back(fmt::format(
                "Skipped {}: line {} of study.toml has that model, prompt and seed already. To use "
                "this file, edit that entry.",
                clip.path.string(), manifest_.clip(*taken).line));
            return;
        }
        manifest_.clips.push_back({model, prompt, clip.seed, file});
        ++outcome_.new_clips;
    }

    const Study& before_;
    const ScanResult& scan_;
    InitOutcome& outcome_;
    Manifest manifest_;
    NameIndex<ModelId> models_;  // By the scan's names.
    NameIndex<PromptId> prompts_;
};

void listen_to_new_clips(const Study& before, Manifest& grown, InitOutcome& outcome) {
    std::vector<ClipId> added;
    for (ClipId id = before.manifest().end_clip(); id < grown.end_clip(); ++id) added.push_back(id);
    std::set<ModelId> heard;
    for (const auto& [clip, seen] :
         inspect_clips({before.paths(), grown, before.rubric()}, added)) {
        if (seen.facts && seen.facts->has_sound) heard.insert(grown.clip(clip).model);
        if (seen.facts) continue;
        outcome.warnings.push_back(
            fmt::format("{} cannot be read: {}. It is listed; replace it before scoring.",
                        grown.clip(clip).file.string(), seen.problem));
    }
    std::vector<std::string> silent;
    for (ModelId id = before.manifest().end_model(); id < grown.end_model(); ++id) {
        grown.models[id.index()].audio = heard.contains(id);
        if (!heard.contains(id)) silent.push_back(grown.model(id).name);
    }
    if (silent.empty()) return;
    outcome.assumptions.push_back(
        fmt::format("Set audio = false for {}, whose clips have no sound.", join_words(silent)));
}

}  // namespace

InitOutcome init_study(const InitRequest& request) {
    const bool names_the_file = request.out.filename() == "study.toml";
    const StudyPaths paths{names_the_file ? request.out : request.out / "study.toml"};
    std::error_code ignored;
    InitOutcome outcome{.created = !std::filesystem::exists(paths.manifest, ignored)};
    const Study before(paths,
                       outcome.created
                           ? Manifest{.title = real_place(request.clips).filename().string()}
                           : parse_manifest(read_text(paths.manifest), paths.manifest.string()),
                       choose_rubric(request, paths));
    if (before.is_pack()) {
        fail("{} is a pack. Add clips to the original study, and pack it again.",
             paths.folder().string());
    }

    const ScanResult scan = scan_folder(request.clips, request.pattern);
    outcome.assumptions = scan.assumptions;
    for (const SkippedFile& skipped : scan.skipped) {
        if (skipped.path.parent_path().filename() == "packs" ||
            skipped.path.filename() == "report.html")
            continue;
        outcome.warnings.push_back(
            fmt::format("Skipped {}: {}.", skipped.path.string(), skipped.reason));
    }
    Manifest grown = ManifestGrower(before, scan, outcome).grow(request.clips);
    if (grown.models.size() > max_study_models || grown.prompts.size() > max_study_prompts ||
        grown.clips.size() > max_study_clips) {
        fail(
            "A study can hold {} models, {} prompts and {} clips, and this would have {}, {} and "
            "{}. If the names were misread, give --pattern.",
            max_study_models, max_study_prompts, max_study_clips, grown.models.size(),
            grown.prompts.size(), grown.clips.size());
    }
    // The paths lead from this folder, so it has to be there before a clip can be opened.
    make_folder(paths.scores());
    listen_to_new_clips(before, grown, outcome);

    if (outcome.created) {
        if (!std::filesystem::exists(paths.rubric()))
            write_file(paths.rubric(), before.rubric().source);
        write_file(paths.manifest, manifest_text(grown));  // Last: it makes the folder a study.
    } else if (outcome.new_clips > 0) {
        append_to_manifest(paths.manifest, before.manifest(), grown);
    }
    outcome.advice = advice_on_rounds({paths, std::move(grown), before.rubric()});
    return outcome;
}

}  // namespace clipjury
