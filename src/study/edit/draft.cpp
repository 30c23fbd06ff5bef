#include "study/edit/draft.hpp"

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/text.hpp"
#include "rubric/rubric_edit.hpp"
#include "scoring/pace.hpp"
#include "study/import/merge_import.hpp"

namespace clipjury {
namespace {

constexpr std::size_t most_undos = 50;

std::set<std::size_t> fixed_lines(const Study& study, std::span<const RaterRecord> records) {
    const Manifest& manifest = study.manifest();
    std::set<std::size_t> lines;
    if (std::filesystem::exists(study.paths().packs())) {
        for (const ManifestClip& clip : manifest.clips) lines.insert(clip.line);
    }
    for (const RaterRecord& record : records) {
        for (const StoredEvent& stored : record.events) {
            if (!stored.event.item) continue;
            for (const ClipId clip : study.design().item(*stored.event.item).clips)
                lines.insert(manifest.clip(clip).line);
        }
    }
    return lines;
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

// Its clips go to the tray.
ImportReading without_placement(ImportReading imported) {
    for (const ManifestClip& clip : imported.found.clips) {
        if (clip.delivered()) imported.unplaced.push_back(clip.file);
    }
    return {.unplaced = std::move(imported.unplaced), .skipped = std::move(imported.skipped)};
}

std::string describe_reading(const ImportReading& imported) {
    std::vector<std::string> names;
    names.reserve(imported.found.models.size());
    for (const ManifestModel& model : imported.found.models) names.push_back(model.name);
    return fmt::format("{} as the models (--pattern '{}')", join_words(names), imported.pattern);
}

}  // namespace

Draft::Draft(const Path& source, const ProgressCallback& progress)
    : paths_{source_folder(source) / "study.toml"},
      file_(paths_.manifest),
      now_{.rubric = read_study_rubric(paths_)} {
    const bool is_study =
        std::filesystem::is_directory(source) || source.filename() == "study.toml";
    if (file_.existed()) {
        open_existing(progress);
        if (!is_study) take_in(source, progress);
        return;
    }
    ImportSource offered = read_source(source, std::nullopt, progress);
    readings_ = std::move(offered.readings);
    tied_ = offered.tied;
    now_ = read_afresh(0, progress);
}

void Draft::open_existing(const ProgressCallback& progress) {
    now_.board.manifest = file_.opened();
    const Study opened = study();
    if (opened.is_pack()) fail("This is a pack, which can be scored but not changed.");
    const Roster roster = read_roster(paths_);
    require_locked_rubric(opened, roster);
    locked_ = roster.lock() != nullptr;
    now_.board.fixed = fixed_lines(opened, read_records(opened, roster));
    for (const Path& file : manifest().ignored) {
        if (std::filesystem::exists(paths_.resolve(file))) now_.board.add_to_tray(file);
    }
    // Names are a guide only if the study's own clips go by them.
    const ImportSource offered = read_source(paths_.folder(), std::nullopt, progress);
    const std::optional<std::size_t> in_use = reading_in_use(opened, offered);
    ImportReading imported =
        in_use ? offered.readings[*in_use] : without_placement(offered.readings[0]);
    imported.assumptions.clear();
    Version next = grown(now_, imported, progress);
    if (const std::size_t added = next.board.manifest.clips.size() - manifest().clips.size()) {
        next.notes.insert(next.notes.begin(), fmt::format("Found {}.", counted(added, "new clip")));
        earlier_.push_back(now_);
    }
    now_ = std::move(next);
}

Draft::Version Draft::grown(Version from, const ImportReading& imported,
                            const ProgressCallback& progress) const {
    MergedImport merged =
        merge_import({paths_, from.board.manifest, from.rubric}, imported, progress);
    for (ClipId id = from.board.manifest.end_clip(); id < merged.manifest.end_clip(); ++id) {
        const ManifestClip& clip = merged.manifest.clip(id);
        std::erase_if(from.board.tray, [&](const LooseClip& one) { return one.file == clip.file; });
        from.board.unheard.insert(merged.manifest.model(clip.model).name);
    }
    from.board.manifest = std::move(merged.manifest);
    sort_oldest_first(merged.unplaced);
    for (const Path& file : merged.unplaced) from.board.add_to_tray(written_path(paths_, file));
    from.notes = std::move(merged.assumptions);
    from.notes.insert(from.notes.end(), merged.warnings.begin(), merged.warnings.end());
    return from;
}

Draft::Version Draft::read_afresh(std::size_t reading, const ProgressCallback& progress) const {
    Version blank{.rubric = rubric(), .reading = reading};
    blank.board.manifest.title = paths_.folder().filename().string();
    Version version = grown(std::move(blank), readings_[reading], progress);
    if (version.board.manifest.clips.empty() && !version.board.tray.empty())
        version.notes.insert(
            version.notes.begin(),
            "The names show no model and no prompt, so the clips wait to be placed.");
    if (tied_) {
        version.notes.insert(
            version.notes.begin(),
            fmt::format("The names can be read in two ways. This has {}. Swap for {}.",
                        describe_reading(readings_[reading]),
                        describe_reading(readings_[1 - reading])));
    }
    return version;
}

void Draft::save(const Version& version) {
    const bool rules_change = version.rubric.source != rubric().source ||
                              version.board.manifest.undelivered != manifest().undelivered;
    // Asked afresh, because a colleague may have started since this study was opened.
    locked_ = locked_ || (rules_change && read_roster(paths_).lock() != nullptr);
    if (rules_change && locked_)
        fail("This locked at the first score. `clipjury report --what-if` tries other weights.");
    make_folder(paths_.scores());
    const bool first =
        !std::filesystem::exists(paths_.manifest) && !std::filesystem::exists(paths_.rubric());
    if (first || version.rubric.source != rubric().source)
        write_file(paths_.rubric(), version.rubric.source);
    file_.save(version.board.manifest);
}

void Draft::become(Version next) {
    save(next);
    if (earlier_.size() == most_undos) earlier_.erase(earlier_.begin());
    earlier_.push_back(std::exchange(now_, std::move(next)));
}

void Draft::edit(const std::function<void(EditableStudy&)>& change) {
    Version next = now_;
    change(next.board);
    become(std::move(next));
}

void Draft::edit_rubric(const std::function<void(Rubric&)>& change) {
    Version next = now_;
    change(next.rubric);
    if (next.rubric.source == rubric().source) {
        if (next.rubric.axes == rubric().axes) return;
        next.rubric = parse_rubric(rubric_text(next.rubric.axes), "The edited rubric");
    }
    become(std::move(next));
}

void Draft::undo() {
    if (earlier_.empty()) fail("There is nothing to undo.");
    save(earlier_.back());
    now_ = std::move(earlier_.back());
    earlier_.pop_back();
}

void Draft::take_in(const Path& source, const ProgressCallback& progress) {
    const ImportSource offered = read_source(source, std::nullopt, progress);
    become(grown(now_, offered.readings[reading_in_use(study(), offered).value_or(0)], progress));
}

void Draft::swap_reading(const ProgressCallback& progress) {
    if (!can_swap()) fail("These names can be read in only one way.");
    become(read_afresh(1 - now_.reading, progress));
}

Readiness Draft::prepare(const ProgressCallback& progress) {
    Version next = now_;
    Manifest& edited = next.board.manifest;
    std::vector<ClipId> clips;
    for (ClipId id; id < edited.end_clip(); ++id) {
        if (edited.clip(id).delivered()) clips.push_back(id);
        // Sound that a model's scores were given with, or without, stays as it is.
        if (next.board.fixed.contains(edited.clip(id).line))
            next.board.unheard.erase(edited.model(edited.clip(id).model).name);
    }
    if (clips.empty()) fail("There is nothing to score yet. Drop some clips on the grid.");
    std::map<ModelId, bool> heard;
    for (const auto& [clip, seen] : inspect_with_progress(study(), clips, progress)) {
        if (seen.facts) heard[edited.clip(clip).model] |= seen.facts->has_sound;
    }
    for (const auto& [model, sound] : heard) {
        if (next.board.unheard.erase(edited.model(model).name) > 0)
            edited.models[model.index()].audio = sound;
    }
    save(next);
    now_ = std::move(next);
    const Study saved = Study::load(paths_.manifest);
    return {check_study(saved, saved.active_models(), read_records(saved, read_roster(paths_))),
            seconds_to_score(saved)};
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
