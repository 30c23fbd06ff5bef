#include "study/import/merge_import.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

// What the study calls each of the source's models, or prompts, going by the clips that both have.
template <typename Id>
class NameVotes {
public:
    void add(Id in_source, Id in_study) { ++votes_[in_source][in_study]; }

    [[nodiscard]] std::optional<Id> winner(Id in_source) const {
        const auto found = votes_.find(in_source);
        if (found == votes_.end()) return std::nullopt;
        return std::ranges::max_element(found->second, {}, [](auto& vote) { return vote.second; })
            ->first;
    }

private:
    std::map<Id, std::map<Id, int>> votes_;
};

// How one reading of a source stands to a study.
struct Overlap {
    Overlap(const Study& study, const ImportReading& imported) {
        const Manifest& manifest = study.manifest();
        std::map<Path, const ManifestClip*> listed;
        for (const ManifestClip& clip : manifest.clips) {
            if (clip.delivered())
                listed.emplace(listed_as(study.paths().resolve(clip.file)), &clip);
        }
        for (const auto& [file, clip] : listed) known.insert(file);
        for (const Path& file : manifest.ignored)
            known.insert(listed_as(study.paths().resolve(file)));

        std::vector<std::pair<const ManifestClip*, const ManifestClip*>> shared;
        for (const ManifestClip& clip : imported.found.clips) {
            const auto there = clip.delivered() ? listed.find(listed_as(clip.file)) : listed.end();
            if (there == listed.end()) continue;
            shared.emplace_back(&clip, there->second);
            models.add(clip.model, there->second->model);
            prompts.add(clip.prompt, there->second->prompt);
        }
        for (const auto& [found, there] : shared) {
            const bool agrees = models.winner(found->model) == there->model &&
                                prompts.winner(found->prompt) == there->prompt;
            ++(agrees ? agreeing : differing);
            if (study.find_model(imported.found.model(found->model).name) == there->model)
                ++named_alike;
        }
    }

    std::set<Path> known;  // Listed or ignored.
    NameVotes<ModelId> models;
    NameVotes<PromptId> prompts;
    int agreeing = 0;
    int differing = 0;
    int named_alike = 0;
};

class Grower {
public:
    Grower(const Study& study, const ImportReading& imported)
        : study_(study),
          intake_(imported),
          overlap_(study, imported),
          growth_{.manifest = study.manifest(), .assumptions = imported.assumptions} {}

    MergedImport run() {
        for (const SkippedFile& file : intake_.skipped) {
            if (!is_reference(file.path)) warn(file.path, file.reason);
        }
        // Names that the study's author overruled are no guide to the next clip.
        const bool trusted = overlap_.agreeing >= 2 * overlap_.differing;
        if (trusted) add_names_without_clips();
        for (const ManifestClip& clip : intake_.found.clips) {
            if (clip.delivered() && !is_new(clip.file)) continue;
            if ((!trusted || !add(clip)) && clip.delivered()) growth_.unplaced.push_back(clip.file);
        }
        std::set<Path> offered;
        for (const ManifestClip& clip : intake_.found.clips) offered.insert(clip.file);
        for (const Path& file : intake_.unplaced) {
            if (!offered.contains(file) && is_new(file)) growth_.unplaced.push_back(file);
        }
        return std::move(growth_);
    }

private:
    void warn(const Path& file, std::string_view reason) {
        growth_.warnings.push_back(
            fmt::format("Skipped {}: {}.", written_path(study_.paths(), file).string(), reason));
    }

    [[nodiscard]] bool is_reference(const Path& file) const {
        return looks_like_image(file) &&
               std::ranges::count(study_.manifest().prompts, written_path(study_.paths(), file),
                                  &ManifestPrompt::reference) > 0;
    }

    bool is_new(const Path& file) {
        if (overlap_.known.contains(listed_as(file))) return false;
        if (is_utf8(written_path(study_.paths(), file))) return true;
        warn(file, "study.toml cannot hold a path that is not UTF-8. Rename it");
        return false;
    }

    // Those that have clips come with them, and so stay away if every clip is ignored.
    void add_names_without_clips() {
        std::set<ModelId> models;
        std::set<PromptId> prompts;
        for (const ManifestClip& clip : intake_.found.clips) {
            models.insert(clip.model);
            prompts.insert(clip.prompt);
        }
        const bool all = study_.manifest().ignored.empty();
        for (ModelId id; id < intake_.found.end_model(); ++id) {
            if (all || !models.contains(id)) model_for(id);
        }
        for (PromptId id; id < intake_.found.end_prompt(); ++id) {
            if (all || !prompts.contains(id)) prompt_for(id);
        }
    }

    ModelId model_for(ModelId id) {
        const ManifestModel& model = intake_.found.model(id);
        if (const auto known = overlap_.models.winner(id)) return *known;
        if (const auto known = study_.find_model(model.name)) return *known;
        const auto [added, is_first] = new_models_.emplace(id, growth_.manifest.end_model());
        if (is_first) growth_.manifest.models.push_back(model);
        return added->second;
    }

    PromptId prompt_for(PromptId id) {
        const ManifestPrompt& prompt = intake_.found.prompt(id);
        if (const auto known = overlap_.prompts.winner(id)) return *known;
        if (const auto known = study_.find_prompt(prompt.id)) return *known;
        const std::vector<ManifestPrompt>& own = study_.manifest().prompts;
        const auto renamed = std::ranges::find(own, prompt.text, &ManifestPrompt::text);
        if (!prompt.text.empty() && renamed != own.end())
            return {static_cast<int>(renamed - own.begin())};
        const auto [added, is_first] = new_prompts_.emplace(id, growth_.manifest.end_prompt());
        if (is_first) growth_.manifest.prompts.push_back(prompt);
        return added->second;
    }

    // False if the study has another entry in its place.
    bool add(ManifestClip clip) {
        clip.model = model_for(clip.model);
        clip.prompt = prompt_for(clip.prompt);
        if (study_.find_clip(clip.model, clip.prompt, clip.seed) ||
            !added_.emplace(clip.model, clip.prompt, clip.seed).second) {
            return false;
        }
        if (clip.delivered()) clip.file = written_path(study_.paths(), clip.file);
        growth_.manifest.clips.push_back(std::move(clip));
        return true;
    }

    const Study& study_;
    const ImportReading& intake_;
    const Overlap overlap_;
    MergedImport growth_;
    std::map<ModelId, ModelId> new_models_;  // From the source's to the study's.
    std::map<PromptId, PromptId> new_prompts_;
    std::set<std::tuple<ModelId, PromptId, std::string>> added_;
};

void require_limits(const Manifest& manifest) {
    if (manifest.models.size() <= max_study_models &&
        manifest.prompts.size() <= max_study_prompts && manifest.clips.size() <= max_study_clips) {
        return;
    }
    fail(
        "A study can hold {} models, {} prompts and {} clips, and this would have {}, {} and "
        "{}. If the names were misread, give `clipjury init` a --pattern.",
        max_study_models, max_study_prompts, max_study_clips, manifest.models.size(),
        manifest.prompts.size(), manifest.clips.size());
}

void listen_to_new_clips(const Study& before, MergedImport& merged,
                         const ProgressCallback& progress) {
    Manifest& grown = merged.manifest;
    // The study's folder may not be there yet, and a path cannot lead through it until it is.
    Manifest reachable = grown;
    const Path folder = source_folder(before.paths().folder());
    std::vector<ClipId> added;
    for (ClipId id = before.manifest().end_clip(); id < grown.end_clip(); ++id) {
        if (!grown.clip(id).delivered()) continue;
        added.push_back(id);
        reachable.clips[id.index()].file = (folder / grown.clip(id).file).lexically_normal();
    }
    std::map<ModelId, bool> heard;
    for (const auto& [clip, seen] : inspect_with_progress(
             {before.paths(), std::move(reachable), before.rubric()}, added, progress)) {
        if (seen.facts) {
            heard[grown.clip(clip).model] |= seen.facts->has_sound;
        } else {
            merged.warnings.push_back(
                fmt::format("{} cannot be read: {}. It is listed; replace it before scoring.",
                            grown.clip(clip).file.string(), seen.problem));
        }
    }
    std::vector<std::string> silent;
    for (const auto& [model, sound] : heard) {
        if (sound || model < before.manifest().end_model()) continue;
        grown.models[model.index()].audio = false;
        silent.push_back(grown.model(model).name);
    }
    if (silent.empty()) return;
    merged.assumptions.push_back(
        fmt::format("Set audio = false for {}, whose clips have no sound.", join_words(silent)));
}

}  // namespace

std::optional<std::size_t> reading_in_use(const Study& study, const ImportSource& offered) {
    std::optional<std::size_t> best;
    std::pair<int, int> best_rank;
    for (std::size_t i = 0; i < offered.readings.size(); ++i) {
        const ImportReading& imported = offered.readings[i];
        const Overlap overlap(study, imported);
        const std::pair rank(overlap.agreeing, overlap.named_alike);
        const auto known = [&](const Path& file) {
            return overlap.known.contains(listed_as(file));
        };
        if (rank > best_rank || (!best && std::ranges::any_of(imported.unplaced, known))) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}

MergedImport merge_import(const Study& study, const ImportReading& imported,
                          const ProgressCallback& progress) {
    MergedImport merged = Grower(study, imported).run();
    require_limits(merged.manifest);
    listen_to_new_clips(study, merged, progress);
    return merged;
}

Path written_path(const StudyPaths& paths, const Path& file) {
    return listed_as(file).lexically_relative(source_folder(paths.folder()));
}

Inspections inspect_with_progress(const Study& study, std::span<const ClipId> clips,
                                  const ProgressCallback& progress) {
    constexpr std::size_t batch = 16;
    Inspections all;
    for (std::size_t done = 0; done < clips.size(); done += batch) {
        progress({"Opening the clips", done, clips.size()});
        all.merge(inspect_clips(study, clips.subspan(done, std::min(batch, clips.size() - done))));
    }
    return all;
}

}  // namespace clipjury
