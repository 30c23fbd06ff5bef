#include "setup/draft.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/error.hpp"
#include "core/image_sequence.hpp"
#include "core/study_file.hpp"
#include "core/text.hpp"
#include "rubric/rubric_edit.hpp"
#include "scoring/pace.hpp"
#include "setup/merge_import.hpp"
#include "setup/moved_clips.hpp"
#include "setup/new_clips.hpp"
#include "study/rater_masks.hpp"

namespace clipjury {
namespace {

constexpr std::size_t most_undos = 50;

// The clips that `after` no longer has under the same model, prompt and seed, with the same file
// unless that was missing.
// Nor may the prompt have been reworded, because they were scored against its words.
std::vector<ClipId> clips_displaced(const StudyPaths& paths, const Manifest& before,
                                    const Manifest& after) {
    using Names = std::tuple<std::string_view, std::string_view, std::string_view>;
    const auto names_of = [](const Manifest& manifest, const ManifestClip& clip) {
        return Names(manifest.model(clip.model).name, manifest.prompt(clip.prompt).id, clip.seed);
    };
    std::map<Names, const ManifestClip*> kept;
    for (const ManifestClip& clip : after.clips) {
        kept[names_of(after, clip)] = &clip;
        for (const std::string& name : after.model(clip.model).formerly)
            kept.emplace(Names(name, after.prompt(clip.prompt).id, clip.seed), &clip);
    }
    std::vector<ClipId> displaced;
    for (ClipId id; id < before.end_clip(); ++id) {
        const ManifestClip& clip = before.clip(id);
        const std::string& text = before.prompt(clip.prompt).text;
        const auto found = kept.find(names_of(before, clip));
        const bool same =
            found != kept.end() &&
            (found->second->file == clip.file || (found->second->delivered() && clip.delivered() &&
                                                  !clip_exists(paths.resolve(clip.file)))) &&
            (text.empty() || after.prompt(found->second->prompt).text == text);
        if (!same) displaced.push_back(id);
    }
    return displaced;
}

// Downloads have random names, but they arrive in the order that they were asked for.
void sort_oldest_first(std::vector<Path>& files) {
    std::map<Path, std::filesystem::file_time_type> written;
    std::error_code ignored;
    for (const Path& file : files) written[file] = std::filesystem::last_write_time(file, ignored);
    std::ranges::sort(files, [&](const Path& a, const Path& b) {
        return written[a] != written[b] ? written[a] < written[b]
                                        : natural_less(a.string(), b.string());
    });
}

}  // namespace

Draft::Draft(const Path& source, const ProgressCallback& progress)
    : paths_{source_folder(source) / study_file_name},
      file_(paths_.manifest),
      readings_(std::make_shared<const std::vector<ImportReading>>()),
      now_(std::make_shared<const Version>(
          Version{.editable = {file_.opened()}, .rubric = read_study_rubric(paths_)})),
      saved_(file_.existed()) {
    if (saved_) {
        open_existing(progress);
        if (!study_file_at(source)) take_in(source, progress);
        return;
    }
    ImportSource offered = read_source(source, std::nullopt, progress);
    readings_ = std::make_shared<const std::vector<ImportReading>>(std::move(offered.readings));
    tied_ = offered.tied;
    now_ = std::make_shared<const Version>(read_afresh(0, progress));
}

void Draft::open_existing(const ProgressCallback& progress) {
    Study opened = study();
    if (opened.is_pack()) fail("This is a pack, which can be scored but not changed.");
    const ScoreFolder folder = read_score_folder(opened);
    locked_ = folder.lock() != nullptr;
    if (locked_) opened.adopt_if_unset(folder.lock()->undelivered);
    require_locked_rubric(opened, folder);

    Version listed = *now_;
    listed.editable.manifest = opened.manifest();
    for (const Path& file : manifest().ignored) {
        if (clip_exists(paths_.resolve(file))) listed.editable.add_to_tray(file);
    }
    now_ = std::make_shared<const Version>(std::move(listed));
    Version next = with_new_clips(progress);
    if (next.editable.manifest.clips.size() > manifest().clips.size()) earlier_.push_back(now_);
    now_ = std::make_shared<const Version>(std::move(next));
}

Draft::Version Draft::with_new_clips(const ProgressCallback& progress) const {
    Version next = grown(*now_, read_own_folder(study(), progress), progress);
    if (const std::size_t added = next.editable.manifest.clips.size() - manifest().clips.size()) {
        next.notes.insert(next.notes.begin(), fmt::format("Found {}.", counted(added, "new clip")));
    }
    return next;
}

Draft::Version Draft::grown(Version from, const ImportReading& imported,
                            const ProgressCallback& progress) const {
    MergedImport merged =
        merge_import({paths_, from.editable.manifest, from.rubric}, imported, progress);
    for (ClipId id = from.editable.manifest.end_clip(); id < merged.manifest.end_clip(); ++id) {
        const ManifestClip& clip = merged.manifest.clip(id);
        std::erase_if(from.editable.tray,
                      [&](const LooseClip& one) { return one.file == clip.file; });
        from.editable.unheard.insert(merged.manifest.model(clip.model).name);
    }
    from.editable.manifest = std::move(merged.manifest);
    sort_oldest_first(merged.unplaced);
    for (const Path& file : merged.unplaced) from.editable.add_to_tray(written_path(paths_, file));
    from.notes = std::move(merged.assumptions);
    from.notes.insert(from.notes.end(), merged.warnings.begin(), merged.warnings.end());
    return from;
}

Draft::Version Draft::read_afresh(std::size_t reading, const ProgressCallback& progress) const {
    Version blank{.rubric = rubric(), .reading = reading};
    blank.editable.manifest.title = paths_.folder().filename().string();
    Version version = grown(std::move(blank), readings()[reading], progress);
    if (version.editable.manifest.clips.empty() && !version.editable.tray.empty()) {
        version.notes.insert(
            version.notes.begin(),
            "The names show no model and no prompt, so the clips wait to be placed.");
    }
    return version;
}

std::vector<std::string> Draft::doubts() const {
    if (readings().empty() || readings()[reading()].found.clips.empty()) return {};
    std::vector<std::string> doubts = readings()[reading()].doubts;
    if (doubts.empty() && tied_)
        doubts.emplace_back(
            "The names can be read in more than one way. Check that the models go across.");
    return doubts;
}

bool Draft::has_score_files() const {
    std::error_code absent;
    return !std::filesystem::is_empty(paths_.scores(), absent) && !absent;
}

// Asked afresh each time, because a colleague may have started since this study was opened.
void Draft::require_scores_survive(const Version& next) {
    const Manifest& edited = next.editable.manifest;
    const bool rules_change =
        next.rubric.source != rubric().source || edited.undelivered != manifest().undelivered ||
        edited.plan.margin != manifest().plan.margin || edited.plan.race != manifest().plan.race;
    const std::vector<ClipId> displaced = clips_displaced(paths_, manifest(), edited);
    if (!rules_change && displaced.empty()) return;
    const Snapshot snapshot(study(), Certainty::quick);
    locked_ = snapshot.folder.lock() != nullptr;
    if (rules_change && locked_)
        fail(
            "This locked at the first score, or when a pack was made. The results can try other "
            "weights as a what-if.");
    const std::set<ClipId> fixed = fixed_clips(snapshot);
    const auto lost =
        std::ranges::find_if(displaced, [&](ClipId clip) { return fixed.contains(clip); });
    if (lost == displaced.end()) return;
    const ManifestClip& clip = manifest().clip(*lost);
    fail(
        "{} has scores on {}, or is in a pack, so that must stay as it is. A model can still be "
        "given another name for reports.",
        manifest().model(clip.model).name, manifest().prompt(clip.prompt).id);
}

void Draft::save(const Version& version) {
    require_scores_survive(version);
    make_folder(paths_.scores());
    const bool first = !saved_ && !std::filesystem::exists(paths_.rubric());
    if (first || version.rubric.source != rubric().source)
        write_file(paths_.rubric(), version.rubric.source);
    file_.save(version.editable.manifest);
    saved_ = true;
    ++revision_;
}

void Draft::become(Version next) {
    save(next);
    if (earlier_.size() == most_undos) earlier_.erase(earlier_.begin());
    earlier_.push_back(std::exchange(now_, std::make_shared<const Version>(std::move(next))));
}

void Draft::edit(const std::function<void(EditableStudy&)>& change) {
    Version next = *now_;
    change(next.editable);
    become(std::move(next));
}

void Draft::edit_rubric(const std::function<void(Rubric&)>& change) {
    Version next = *now_;
    change(next.rubric);
    if (next.rubric.source == rubric().source) {
        if (next.rubric.axes == rubric().axes) return;
        next.rubric = parse_rubric(rubric_text(next.rubric.axes), "The edited rubric");
    }
    become(std::move(next));
}

void Draft::undo() {
    if (earlier_.empty()) fail("There is nothing to undo.");
    save(*earlier_.back());
    now_ = std::move(earlier_.back());
    earlier_.pop_back();
}

void Draft::take_in(const Path& source, const ProgressCallback& progress) {
    const ImportSource offered = read_source(source, std::nullopt, progress);
    become(grown(*now_, offered.readings[reading_in_use(study(), offered).value_or(0)], progress));
}

void Draft::take_in_new_clips(const ProgressCallback& progress) {
    become(with_new_clips(progress));
}

void Draft::read_as(std::size_t reading, const ProgressCallback& progress) {
    become(read_afresh(reading, progress));
}

Draft::Version Draft::with_audio_set(Version version, const ProgressCallback& progress) const {
    Manifest& edited = version.editable.manifest;
    std::set<std::string>& unheard = version.editable.unheard;
    // Sound that a model's scores were given with, or without, stays as it is.
    for (const ClipId clip : fixed_clips(Snapshot(study(), Certainty::quick)))
        unheard.erase(edited.model(edited.clip(clip).model).name);
    if (std::ranges::none_of(edited.clips, &ManifestClip::delivered))
        fail("There is nothing to score yet. Drop some clips on the grid.");
    record_identities(paths_, edited, progress);
    std::map<ModelId, bool> heard;
    for (const ManifestClip& clip : edited.clips) {
        if (clip.delivered() && clip.identity.decoded() &&
            unheard.contains(edited.model(clip.model).name))
            heard[clip.model] |= clip.identity.sound;
    }
    for (const auto& [model, sound] : heard) {
        unheard.erase(edited.model(model).name);
        edited.models[model.index()].audio = sound;
    }
    return version;
}

void Draft::finish(const ProgressCallback& progress) {
    Version next = with_audio_set(*now_, progress);
    save(next);
    now_ = std::make_shared<const Version>(std::move(next));
}

Readiness Draft::check(const std::function<void(Manifest&)>& change,
                       const ProgressCallback& progress) {
    Version next = with_audio_set(*now_, progress);
    const std::string unchanged = manifest_text(next.editable.manifest);
    change(next.editable.manifest);
    // Nothing is saved until the slow part is over, so that cancelling it changes nothing.
    Manifest with_masks = next.editable.manifest;
    include_rater_masks(paths_, with_masks.masks);
    const Snapshot checked({paths_, std::move(with_masks), rubric()}, Certainty::exact, progress);
    checked.require_readable();
    Readiness readiness{check_study(checked, checked.study.active_models(), progress),
                        seconds_to_score(checked.study)};
    const bool changed = manifest_text(next.editable.manifest) != unchanged;
    become(std::move(next));
    if (!changed) earlier_.pop_back();
    return readiness;
}

std::vector<Path> Draft::clips_among(const std::vector<Path>& dropped) const {
    std::vector<Path> files;
    for (const Path& path : dropped) {
        if (std::filesystem::is_directory(path)) {
            std::ranges::copy(clips_in(path), std::back_inserter(files));
        } else if (looks_like_clip(path)) {
            files.push_back(path);
        }
    }
    sort_oldest_first(files);
    for (Path& file : files) {
        file = written_path(paths_, file);
        if (!is_utf8(file)) fail("The name of {} is not UTF-8. Rename it.", file.string());
    }
    return files;
}

}  // namespace clipjury
