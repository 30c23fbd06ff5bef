#include "setup/merge_import.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/error.hpp"
#include "core/image_sequence.hpp"
#include "core/text.hpp"
#include "setup/moved_clips.hpp"
#include "setup/repeat.hpp"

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

// How one reading of a source matches up with a study.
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
            claimed.insert(there->prompt);
            if (imported.found.prompt(found->prompt).text == manifest.prompt(there->prompt).text)
                ++worded_alike;
        }
    }

    std::set<Path> known;        // Listed or ignored.
    std::set<PromptId> claimed;  // The study's prompts that have clips in the source.
    NameVotes<ModelId> models;
    NameVotes<PromptId> prompts;
    int agreeing = 0;
    int differing = 0;
    int named_alike = 0;
    int worded_alike = 0;
};

class ImportMerger {
public:
    ImportMerger(const Study& study, const ImportReading& imported)
        : study_(study),
          source_(imported),
          overlap_(study, imported),
          merged_{.manifest = study.manifest(), .assumptions = imported.assumptions} {
        const Manifest& manifest = study.manifest();
        for (PromptId id; id < manifest.end_prompt(); ++id) {
            const ManifestPrompt& prompt = manifest.prompt(id);
            if (!overlap_.claimed.contains(id)) unclaimed_by_text_.emplace(prompt.text, id);
            references_.insert(prompt.reference);
        }
        for (const ManifestPrompt& prompt : imported.found.prompts) {
            if (!prompt.reference.empty())
                references_.insert(written_path(study.paths(), prompt.reference));
        }
    }

    MergedImport run() {
        for (const SkippedFile& file : source_.skipped) {
            if (!is_reference(file.path)) warn(file.path, file.reason);
        }
        // Names that the study's author overruled are no guide to the next clip.
        const bool trusted = overlap_.agreeing >= 2 * overlap_.differing;
        if (trusted) add_names_without_clips();
        if (trusted) warn_of_shifted_texts();
        for (const ManifestClip& clip : source_.found.clips) {
            if (clip.delivered() && !is_new(clip.file)) continue;
            if ((!trusted || !add(clip)) && clip.delivered()) merged_.unplaced.push_back(clip.file);
        }
        std::set<Path> offered;
        for (const ManifestClip& clip : source_.found.clips) offered.insert(clip.file);
        for (const Path& file : source_.unplaced) {
            if (!offered.contains(file) && is_new(file)) merged_.unplaced.push_back(file);
        }
        return std::move(merged_);
    }

private:
    void warn(const Path& file, std::string_view reason) {
        merged_.warnings.push_back(
            fmt::format("Skipped {}: {}.", written_path(study_.paths(), file).string(), reason));
    }

    [[nodiscard]] bool is_reference(const Path& file) const {
        return references_.contains(written_path(study_.paths(), file));
    }

    // A late clip numbered 0 shows that a list was counted from the wrong line. The study is its
    // author's, and its texts may have been scored against, so they are not changed.
    void warn_of_shifted_texts() {
        std::map<Path, std::vector<std::string>> shifted;
        for (PromptId id; id < source_.found.end_prompt(); ++id) {
            const ManifestPrompt& prompt = source_.found.prompt(id);
            const std::optional<PromptId> known = overlap_.prompts.winner(id);
            if (!known || !source_.text_files.contains(prompt.id)) continue;
            const ManifestPrompt& own = study_.manifest().prompt(*known);
            if (!own.text.empty() && own.text != prompt.text)
                shifted[source_.text_files.at(prompt.id)].push_back(own.id);
        }
        for (const auto& [list, ids] : shifted) {
            merged_.warnings.push_back(fmt::format(
                "{} now gives other texts than the study has for {}, such as {}. The study's were "
                "kept. If the clips turn out to be numbered from 0, those texts are off by one "
                "line: correct them.",
                written_path(study_.paths(), list).string(), counted(ids.size(), "prompt"),
                ids.front()));
        }
    }

    bool is_new(const Path& file) {
        if (overlap_.known.contains(listed_as(file))) return false;
        if (overlap_.known.contains(listed_as(file).parent_path())) {
            warn(file, "the study has its whole folder as one clip");
            return false;
        }
        if (is_utf8(written_path(study_.paths(), file))) return true;
        warn(file, "study.toml cannot hold a path that is not UTF-8. Rename it");
        return false;
    }

    // An empty study takes them all, in the source's order. Later, those that have clips come with
    // them, and so stay away if no clip of theirs is added.
    void add_names_without_clips() {
        std::set<ModelId> models;
        std::set<PromptId> prompts;
        for (const ManifestClip& clip : source_.found.clips) {
            models.insert(clip.model);
            prompts.insert(clip.prompt);
        }
        const bool all = overlap_.known.empty();
        for (ModelId id; id < source_.found.end_model(); ++id) {
            if (all || !models.contains(id)) model_for(id);
        }
        for (PromptId id; id < source_.found.end_prompt(); ++id) {
            if (all || !prompts.contains(id)) prompt_for(id);
        }
    }

    ModelId model_for(ModelId id) {
        const ManifestModel& model = source_.found.model(id);
        if (const auto known = overlap_.models.winner(id)) return *known;
        if (const auto known = study_.find_model(model.name)) return *known;
        const auto [added, is_first] = new_models_.emplace(id, merged_.manifest.end_model());
        if (is_first) merged_.manifest.models.push_back(model);
        return added->second;
    }

    PromptId prompt_for(PromptId id) {
        const ManifestPrompt& prompt = source_.found.prompt(id);
        if (const auto known = overlap_.prompts.winner(id)) return *known;
        // An id that is made from a text's first words may have gone to another text last time.
        const std::optional<PromptId> namesake = study_.find_prompt(prompt.id);
        if (namesake && (!overlap_.claimed.contains(*namesake) || prompt.text.empty() ||
                         study_.manifest().prompt(*namesake).text == prompt.text)) {
            return *namesake;
        }
        const auto [added, is_first] = new_prompts_.emplace(id, merged_.manifest.end_prompt());
        if (!is_first) return added->second;
        // A prompt that was renamed, or listed before it had clips, is known by its text.
        const auto renamed = unclaimed_by_text_.lower_bound(prompt.text);
        if (!prompt.text.empty() && renamed != unclaimed_by_text_.end() &&
            renamed->first == prompt.text) {
            added->second = unclaimed_by_text_.extract(renamed).mapped();
            return added->second;
        }
        ManifestPrompt& entry = merged_.manifest.prompts.emplace_back(prompt);
        for (int number = 2;
             study_.find_prompt(entry.id) || !new_ids_.insert(fold(entry.id)).second; ++number)
            entry.id = fmt::format("{}-{}", prompt.id, number);
        if (!prompt.reference.empty())
            entry.reference = written_path(study_.paths(), prompt.reference);
        if (!is_utf8(entry.reference)) entry.reference.clear();
        return added->second;
    }

    // False if the study has another entry in its place.
    bool add(ManifestClip clip) {
        clip.model = model_for(clip.model);
        clip.prompt = prompt_for(clip.prompt);
        if (!added_.emplace(clip.model, clip.prompt, clip.seed).second) return false;
        if (clip.delivered()) clip.file = written_path(study_.paths(), clip.file);
        if (const auto listed = study_.find_clip(clip.model, clip.prompt, clip.seed)) {
            // An older study cannot recognise a moved clip by its hash, so the name is used
            // instead.
            ManifestClip& entry = merged_.manifest.clips[listed->index()];
            if (!clip.delivered() || !entry.delivered() || !entry.identity.hash.empty() ||
                clip_exists(study_.file_of(*listed).path)) {
                return false;
            }
            entry.file = clip.file;
            ++merged_.moved;
            return true;
        }
        bring_back(merged_.manifest, clip.model);
        merged_.manifest.clips.push_back(std::move(clip));
        return true;
    }

    const Study& study_;
    const ImportReading& source_;
    const Overlap overlap_;
    MergedImport merged_;
    std::multimap<std::string, PromptId> unclaimed_by_text_;
    std::set<std::string> new_ids_;          // Folded.
    std::set<Path> references_;              // As the study would write them.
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
        "{}. The names may have been misread.",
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
    std::map<std::string, std::set<std::string>> models_by_writer;
    for (const auto& [clip, seen] :
         inspect_clips({before.paths(), std::move(reachable), before.rubric()}, added, progress)) {
        if (seen.facts) {
            heard[grown.clip(clip).model] |= seen.facts->has_sound;
            if (!seen.facts->matrix_writer.empty())
                models_by_writer[seen.facts->matrix_writer].insert(
                    grown.model(grown.clip(clip).model).name);
        } else {
            merged.warnings.push_back(
                fmt::format("{} cannot be read: {}. It is listed; replace it before scoring.",
                            grown.clip(clip).file.string(), seen.problem));
        }
    }
    for (const auto& [writer, models] : models_by_writer) {
        merged.assumptions.push_back(
            fmt::format("The clips of {} have no colour tags. They are shown as BT.601, which is "
                        "what {} writes.",
                        join_words(std::vector(models.begin(), models.end())), writer));
    }
    for (const ManifestClip& clip : before.manifest().clips) {
        if (clip.delivered()) heard.erase(clip.model);  // Only a model's first clips decide.
    }
    std::vector<std::string> silent;
    for (const auto& [model, sound] : heard) {
        if (sound) continue;
        grown.models[model.index()].audio = false;
        silent.push_back(grown.model(model).name);
    }
    if (silent.empty()) return;
    merged.assumptions.push_back(fmt::format(
        "The clips of {} have no sound, so none is expected of them.", join_words(silent)));
}

}  // namespace

std::optional<std::size_t> reading_in_use(const Study& study,
                                          std::span<const ImportReading> readings) {
    std::optional<std::size_t> best;
    std::tuple<int, int, int> best_rank;
    for (std::size_t i = 0; i < readings.size(); ++i) {
        const ImportReading& imported = readings[i];
        const Overlap overlap(study, imported);
        const std::tuple rank(overlap.agreeing, overlap.named_alike, overlap.worded_alike);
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
    MovedClips moved = follow_moved_clips(study, imported, progress);
    MergedImport merged =
        ImportMerger({study.paths(), std::move(moved.manifest), study.rubric()}, imported).run();
    merged.moved += moved.count;
    merged.assumptions.insert(merged.assumptions.begin(), moved.notes.begin(), moved.notes.end());
    require_limits(merged.manifest);
    listen_to_new_clips(study, merged, progress);
    return merged;
}

Path written_path(const StudyPaths& paths, const Path& file) {
    return listed_as(file).lexically_relative(source_folder(paths.folder()));
}

}  // namespace clipjury
