#include "setup/draft.hpp"

#include <fmt/ranges.h>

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

Rubric choose_rubric(const StudyPaths& paths, const std::optional<std::string>& name) {
    if (!name) return read_study_rubric(paths);
    Rubric asked = load_rubric(*name);
    if (!std::filesystem::exists(paths.rubric()) && !std::filesystem::exists(paths.manifest))
        return asked;
    Rubric present = read_study_rubric(paths);
    if (const auto changes = rubric_changes(present, asked); !changes.empty()) {
        fail(
            "{} has a rubric already, and init overwrites nothing. With {}:\n  {}\nLeave out "
            "--rubric, or give another --out.",
            paths.folder().string(), *name, fmt::join(changes, "\n  "));
    }
    return present;
}

// The standard rubric, less the axes that no clip could be scored on, goes by this name.
constexpr std::string_view fitted_rubric = "standard, fitted to the clips";

// A model that has no clips yet may turn out to need any axis.
bool can_be_scored(const Axis& axis, const Manifest& manifest) {
    std::map<Place, std::size_t> takes;
    std::set<ModelId> with_clips;
    std::size_t most_takes = 0;
    for (const ManifestClip& clip : manifest.clips) {
        if (!clip.delivered()) continue;
        with_clips.insert(clip.model);
        most_takes = std::max(most_takes, ++takes[{clip.model, clip.prompt}]);
    }
    for (ModelId model; model < manifest.end_model(); ++model) {
        if (!manifest.model(model).withdrawn && !with_clips.contains(model)) return true;
    }
    if (with_clips.empty()) return true;
    return (!axis.needs_audio || std::ranges::any_of(manifest.models, &ManifestModel::audio)) &&
           (axis.scope != Scope::seeds || most_takes >= seeds_shown);
}

}  // namespace

Draft::Draft(StudyPaths paths, const std::optional<std::string>& rubric)
    : paths_(std::move(paths)),
      file_(paths_.manifest),
      rubric_is_default_(!rubric && !file_.existed() && !std::filesystem::exists(paths_.rubric())),
      saved_(file_.existed()) {
    Version opened;
    opened.editable.manifest = file_.opened();
    opened.rubric = choose_rubric(paths_, rubric);
    saved_rubric_ = opened.rubric.source;
    now_ = std::make_shared<const Version>(std::move(opened));
    if (!manifest().pack.empty()) {
        fail(
            "{} is a pack, which can be scored but not changed. Add clips to the original study, "
            "and pack it again.",
            paths_.folder().string());
    }
}

Draft::Draft(const Path& source, const ProgressCallback& progress)
    : Draft({source_folder(source) / study_file_name}, std::nullopt) {
    if (saved_) {
        open_existing(progress);
        if (!study_file_at(source)) take_in(source, progress);
        return;
    }
    const ImportSource offered(source, "", progress);
    try_import(offered, offered.read({}), false, progress);
}

void Draft::open_existing(const ProgressCallback& progress) {
    Study opened = study();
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
    const Study before = study();
    const ImportSource folder = open_source(before, paths_.folder(), progress);
    Version next = grown(*now_, folder, read_own_folder(before, folder), progress);
    if (const std::size_t added = next.last_import->added.size()) {
        next.assumptions.insert(next.assumptions.begin(),
                                fmt::format("Found {}.", counted(added, "new clip")));
    }
    return next;
}

Draft::Version Draft::grown(Version from, const ImportSource& source, ImportReading reading,
                            const ProgressCallback& progress) const {
    const Study before(paths_, from.editable.manifest, from.rubric);
    MergedImport merged = merge_import(before, reading, progress);
    std::set<Path> added;
    for (ClipId id = before.manifest().end_clip(); id < merged.manifest.end_clip(); ++id) {
        const ManifestClip& clip = merged.manifest.clip(id);
        if (clip.delivered()) added.insert(clip.file);
        from.editable.unheard.insert(merged.manifest.model(clip.model).name);
    }
    std::erase_if(from.editable.tray,
                  [&](const LooseClip& one) { return added.contains(one.file); });
    if (!added.empty() && (before.manifest().clips.empty() ||
                           (reading.has_guess() && is_own_source(before, source.path()))))
        merged.manifest.fields = reading.rules;
    if (!saved_ && merged.manifest.title.empty())
        merged.manifest.title = source_folder(source.path()).filename().string();
    from.editable.manifest = std::move(merged.manifest);
    sort_oldest_first(merged.unplaced);
    for (const Path& file : merged.unplaced) from.editable.add_to_tray(written_path(paths_, file));
    from.assumptions = std::move(merged.assumptions);
    from.warnings = std::move(merged.warnings);
    from.last_import =
        std::make_shared<const Import>(Import{source, std::move(reading), std::move(added)});
    fit_rubric(from);
    return from;
}

// Until the rubric is edited or locked, an axis comes back with the clips that it needs.
void Draft::fit_rubric(Version& version) const {
    const Rubric standard = standard_rubric();
    const auto is_standard = [&](const Axis& axis) {
        return std::ranges::count(standard.axes, axis) > 0;
    };
    const bool untouched = version.rubric.name == fitted_rubric
                               ? std::ranges::all_of(version.rubric.axes, is_standard)
                               : rubric_is_default_ && version.rubric.source == standard.source;
    // A repeated study keeps the rubric that its results will be compared on.
    if (!untouched || has_score_files() || !version.editable.manifest.previous.empty()) return;
    std::vector<Axis> axes;
    std::vector<std::string> left_out;
    for (const Axis& axis : standard.axes)
        can_be_scored(axis, version.editable.manifest) ? axes.push_back(axis)
                                                       : left_out.push_back(axis.name);
    if (axes == version.rubric.axes) return;
    version.rubric = left_out.empty() ? standard
                                      : parse_rubric(rubric_text(axes, std::string(fitted_rubric)),
                                                     "The standard rubric");
    version.assumptions.push_back(
        left_out.empty()
            ? "The rubric now has every standard axis."
            : fmt::format("The rubric leaves out {}, which these clips cannot be scored on.",
                          join_words(left_out)));
}

// With scores, only the clips that the last reading brought are sorted again.
Draft::Version Draft::read_anew(const ImportSource& source, ImportReading reading,
                                const ProgressCallback& progress) const {
    std::set<Path> files = now_->last_import ? now_->last_import->added : std::set<Path>();
    if (!has_score_files()) {
        for (const ManifestClip& clip : reading.found.clips)
            files.insert(written_path(paths_, clip.file));
        for (const Path& file : reading.unplaced) files.insert(written_path(paths_, file));
    }
    Version next = *now_;
    next.editable.forget(files);
    const std::size_t kept = next.editable.manifest.clips.size();
    if (kept > 0 && regroups({paths_, next.editable.manifest, rubric()}, reading)) {
        fail(
            "This study has scores, so its clips must keep their models and prompts. To sort them "
            "another way, make a new study of them.");
    }
    if (is_own_source(study(), source.path())) next.editable.manifest.fields = reading.rules;
    next = grown(std::move(next), source, std::move(reading), progress);
    next.editable.take_details_from(manifest());
    return next;
}

const ReadingNotes& Draft::reading() const {
    static const ReadingNotes none;
    return now_->last_import ? now_->last_import->reading : none;
}

bool Draft::in_doubt() const {
    return now_->last_import && !now_->last_import->added.empty() &&
           (reading().has_guess() || !reading().doubts.empty() || !reading().obstacle.empty());
}

void Draft::try_import(const ImportSource& source, ImportReading reading, bool anew,
                       const ProgressCallback& progress) {
    now_ =
        std::make_shared<const Version>(anew ? read_anew(source, std::move(reading), progress)
                                             : grown(*now_, source, std::move(reading), progress));
}

void Draft::try_models(const std::vector<std::string>& names) {
    Version next = *now_;
    NameIndex<ModelId> known;
    for (const ManifestModel& model : manifest().models) known.add(model.name, {});
    for (const std::string& given : names) {
        const std::string name(trim(given));
        if (!name.empty() && known.add(name, {})) next.editable.manifest.models.push_back({name});
    }
    if (!names.empty()) fit_rubric(next);
    now_ = std::make_shared<const Version>(std::move(next));
}

bool Draft::has_score_files() const {
    std::error_code absent;
    return !std::filesystem::is_empty(paths_.scores(), absent) && !absent;
}

// Asked afresh each time, because a colleague may have started since this study was opened.
void Draft::require_scores_survive(const Version& next) {
    const Manifest& edited = next.editable.manifest;
    const auto question_of = [](const PickRules& picks) { return picks.question; };
    const bool rules_change =
        next.rubric.source != rubric().source ||
        edited.plan.picks.transform(question_of) != manifest().plan.picks.transform(question_of) ||
        edited.undelivered != manifest().undelivered ||
        edited.plan.margin != manifest().plan.margin || edited.plan.race != manifest().plan.race;
    const std::vector<ClipId> displaced = clips_displaced(paths_, manifest(), edited);
    if (!rules_change && displaced.empty()) return;
    const Snapshot snapshot(study(), Certainty::quick);
    locked_ = snapshot.folder.lock() != nullptr;
    if (rules_change && locked_)
        fail(
            "This locked at the first score, or when a pack was made. You can still try other "
            "weights in the results, as a what-if.");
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
    if (first || version.rubric.source != saved_rubric_)
        write_file(paths_.rubric(), version.rubric.source);
    saved_rubric_ = version.rubric.source;
    file_.save(version.editable.manifest);
    saved_ = true;
    ++revision_;
}

void Draft::keep_tried(const ProgressCallback& progress) {
    Version next = *now_;
    record_identities(paths_, next.editable.manifest, progress);
    become(std::move(next));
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
    rubric_is_default_ = false;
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
    const Study before = study();
    const ImportSource offered = open_source(before, source, progress);
    become(grown(*now_, offered, read_for(before, offered), progress));
}

void Draft::take_in_new_clips(const ProgressCallback& progress) {
    become(with_new_clips(progress));
}

void Draft::read_as(const FolderRules& rules, const ProgressCallback& progress) {
    if (!now_->last_import) fail("No folder has been read.");
    const ImportSource& source = now_->last_import->source;
    become(read_anew(source, source.read(rules), progress));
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
    fit_rubric(version);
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
