#include "study/study.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/image_sequence.hpp"
#include "core/names/disk_spelling.hpp"
#include "core/random.hpp"
#include "core/study_file.hpp"
#include "platform/error_cause.hpp"
#include "rubric/pick_question.hpp"
#include "scoring/plan.hpp"
#include "study/rater_masks.hpp"

namespace clipjury {

StudyPaths StudyPaths::locate(const Path& study) {
    std::error_code error;
    if (std::filesystem::is_regular_file(study, error)) return {study};
    if (!std::filesystem::is_directory(study, error)) {
        fail("There is no study at {}. Give a folder that holds a study.toml.", study.string());
    }
    if (!std::filesystem::exists(study / study_file_name, error) && !error) {
        throw Error(fmt::format("{} has no study.toml.", study.string()),
                    {.in_terminal = "`clipjury init` makes a study from a folder of clips."});
    }
    return {study / study_file_name};
}

Path StudyPaths::resolve(const Path& written) const {
    std::string text = written.string();
    std::error_code ignored;
    // A path typed on Windows. Elsewhere a backslash may be part of a name.
    if (text.contains('\\') && !std::filesystem::exists(folder() / written, ignored)) {
        std::ranges::replace(text, '\\', '/');
    }
    return as_on_disk(folder() / text);
}

Study Study::load(const Path& study) {
    StudyPaths paths = StudyPaths::locate(study);
    Manifest manifest = parse_manifest(read_text(paths.manifest), paths.manifest.string());
    include_rater_masks(paths, manifest.masks);
    Rubric rubric = read_study_rubric(paths);
    return {std::move(paths), std::move(manifest), std::move(rubric)};
}

Study::Study(StudyPaths paths, Manifest manifest, Rubric rubric)
    : paths_(std::move(paths)),
      manifest_(std::move(manifest)),
      rubric_(manifest_.plan.picks ? pick_rubric(manifest_.plan.picks->question)
                                   : std::move(rubric)),
      design_{.axes = rubric_.axes, .options = manifest_.scoring},
      sets_(manifest_.prompts.size()) {
    for (ModelId id; id < manifest_.end_model(); ++id) models_.add(manifest_.model(id).name, id);
    for (ModelId id; id < manifest_.end_model(); ++id) {
        for (const std::string& name : manifest_.model(id).formerly) models_.add(name, id);
    }
    design_.baseline = find_model(manifest_.plan.baseline);
    for (PromptId id; id < manifest_.end_prompt(); ++id) prompts_.add(manifest_.prompt(id).id, id);
    for (ClipId id; id < manifest_.end_clip(); ++id) {
        const ManifestClip& clip = manifest_.clip(id);
        ClipSet& set = sets_[clip.prompt.index()][clip.model];
        set.asked = true;
        set.refused = set.refused || clip.outcome == ClipOutcome::refused;
        if (clip.delivered()) set.delivered.push_back(id);
        clips_.insert({{clip.model, clip.prompt, clip.seed}, id});
    }
    for (AxisId axis; axis.index() < design_.axes.size(); ++axis) {
        for (PromptId prompt; prompt < manifest_.end_prompt(); ++prompt) add_items(axis, prompt);
    }
}

void Study::add_items(AxisId axis, PromptId prompt) {
    const Axis& rules = design_.axis(axis);
    const auto& sets = sets_[prompt.index()];
    const bool seeds_dropped = std::ranges::any_of(sets, [&](const auto& entry) {
        return !manifest_.model(entry.first).withdrawn && entry.second.short_of_seeds();
    });
    const auto add = [&](Item item) {
        items_.insert({{axis, item.clips.front()}, design_.end_item()});
        design_.items.push_back(std::move(item));
    };
    for (const auto& [model, set] : sets) {
        if (rules.needs_audio && !manifest_.model(model).audio) continue;
        const bool active = !manifest_.model(model).withdrawn;
        if (rules.scope == Scope::clip) {
            for (const ClipId clip : set.delivered)
                add({axis, model, prompt, {clip}, active, hash_text(manifest_.clip(clip).seed)});
        } else if (!set.short_of_seeds()) {
            add({axis,
                 model,
                 prompt,
                 {set.delivered.begin(), set.delivered.begin() + seeds_shown},
                 active && !seeds_dropped});
        }
    }
}

std::string Study::fingerprint() const {
    const ScoringOptions& options = design_.options;
    std::uint64_t hash = hash_text(
        fmt::format("{} {} {} {}", plan_version, options.panes, options.repeats, options.round));
    if (design_.baseline) hash = hash_text(manifest_.plan.baseline, hash);
    for (const Item& item : design_.items) {
        if (!item.active) continue;
        hash = hash_text(design_.axis(item.axis).id, hash);
        hash = hash_text(manifest_.model(item.model).name, hash);
        hash = hash_text(manifest_.prompt(item.prompt).id, hash);
        for (const ClipId clip : item.clips) hash = hash_text(manifest_.clip(clip).seed, hash);
        // A prompt with no clips still takes a place in a round, and so moves the others.
        if (options.round > 0)
            hash = hash_text(std::to_string(item.prompt.value / options.round), hash);
    }
    return fmt::format("{:016x}", hash);
}

std::vector<ModelId> Study::active_models() const {
    std::vector<ModelId> models;
    for (ModelId id; id < manifest_.end_model(); ++id) {
        if (!manifest_.model(id).withdrawn) models.push_back(id);
    }
    return models;
}

const ClipSet& Study::clips_of(ModelId model, PromptId prompt) const {
    static const ClipSet none;
    const auto& sets = sets_[prompt.index()];
    const auto found = sets.find(model);
    return found == sets.end() ? none : found->second;
}

ClipFile Study::file_of(ClipId clip) const {
    const ManifestClip& entry = manifest_.clip(clip);
    ClipFile file{.path = paths_.resolve(entry.file),
                  .matrix = manifest_.model(entry.model).matrix};
    file.sequence_fps = manifest_.spec.fps.value_or(file.sequence_fps);
    return file;
}

Subject Study::subject_of(ItemId item) const {
    const Item& entry = design_.item(item);
    const Axis& axis = design_.axis(entry.axis);
    return {.model = manifest_.model(entry.model).name,
            .prompt = manifest_.prompt(entry.prompt).id,
            .seed = axis.scope == Scope::clip ? manifest_.clip(entry.clips.front()).seed : "",
            .axis = axis.id};
}

std::optional<ItemId> Study::find_item(const Subject& subject) const {
    const auto axis = std::ranges::find(design_.axes, subject.axis, &Axis::id);
    const auto model = find_model(subject.model);
    const auto prompt = find_prompt(subject.prompt);
    if (axis == design_.axes.end() || !model || !prompt) return std::nullopt;
    const std::vector<ClipId>& delivered = clips_of(*model, *prompt).delivered;
    if (delivered.empty()) return std::nullopt;
    const auto first =
        axis->scope == Scope::seeds ? delivered.front() : find_clip(*model, *prompt, subject.seed);
    if (!first) return std::nullopt;
    const auto found = items_.find({{static_cast<int>(axis - design_.axes.begin())}, *first});
    return found == items_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<ClipId> Study::find_clip(ModelId model, PromptId prompt,
                                       const std::string& seed) const {
    const auto found = clips_.find({model, prompt, seed});
    return found == clips_.end() ? std::nullopt : std::optional(found->second);
}

Rubric read_study_rubric(const StudyPaths& paths) {
    std::error_code ignored;
    if (!std::filesystem::exists(paths.rubric(), ignored)) return standard_rubric();
    return parse_rubric(read_text(paths.rubric()), paths.rubric().string());
}

void make_folder(const Path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        fail("Cannot make the folder {}: {}. Use a place where you can write.", folder.string(),
             platform::cause_of(error));
    }
}

void require_empty_place(const Path& out) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (fs::exists(out, error) && !(fs::is_directory(out, error) && fs::is_empty(out, error))) {
        fail("{} is already there, and is not an empty folder. Choose another place.",
             out.string());
    }
}

void copy_clip(const Path& from, const Path& to) {
    const bool sequence = is_sequence(from);
    make_folder(sequence ? to : to.parent_path());
    for (const Path& file : sequence ? numbered_images(from) : std::vector{from}) {
        std::error_code error;
        std::filesystem::copy_file(file, sequence ? to / file.filename() : to, error);
        if (error) fail("Cannot copy {}: {}.", file.string(), platform::cause_of(error));
    }
}

}  // namespace clipjury
