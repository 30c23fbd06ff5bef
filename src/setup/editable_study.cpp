#include "setup/editable_study.hpp"

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scan/fields/vocabulary.hpp"
#include "scan/prompt_list.hpp"
#include "setup/repeat.hpp"

namespace clipjury {
namespace {

// What models and prompts have in common: a list, a name, and a field of each clip.
template <typename Id, typename Entry>
struct Heading {
    std::vector<Entry> Manifest::* entries;
    std::string Entry::* name;
    Id ManifestClip::* of_clip;

    [[nodiscard]] std::optional<Id> find(const Manifest& manifest, std::string_view wanted) const {
        const std::vector<Entry>& all = manifest.*entries;
        const auto found =
            std::ranges::find(all, fold(wanted), [&](const Entry& one) { return fold(one.*name); });
        if (found == all.end()) return std::nullopt;
        return Id{static_cast<int>(found - all.begin())};
    }
};

constexpr Heading model_heading{&Manifest::models, &ManifestModel::name, &ManifestClip::model};
constexpr Heading prompt_heading{&Manifest::prompts, &ManifestPrompt::id, &ManifestClip::prompt};

std::string typed_name(std::string_view typed) {
    if (trim(typed).empty()) fail("Type something first, or press Esc.");
    return std::string(trim(typed));
}

// Last in the list, so that the first three seeds of a scored set stay its first three.
void append_clip(Manifest& manifest, ManifestClip clip) {
    std::set<std::string> taken;
    for (const ManifestClip& other : manifest.clips) {
        if (other.model == clip.model && other.prompt == clip.prompt) taken.insert(other.seed);
    }
    for (int number = 1; clip.seed.empty() || taken.contains(clip.seed); ++number)
        clip.seed = std::to_string(number);
    clip.line = 0;
    bring_back(manifest, clip.model);
    manifest.clips.push_back(std::move(clip));
}

template <typename Test>
std::vector<ManifestClip> extract_clips(EditableStudy& editable, Test test) {
    std::vector<ManifestClip> kept;
    std::vector<ManifestClip> taken;
    for (const ManifestClip& clip : editable.manifest.clips) {
        (test(clip) ? taken : kept).push_back(clip);
    }
    editable.manifest.clips = std::move(kept);
    return taken;
}

// At the top of the tray, to be placed next. A later scan leaves them out.
template <typename Test>
void move_to_tray(EditableStudy& editable, Test test) {
    std::vector<LooseClip> loose;
    for (const ManifestClip& clip : extract_clips(editable, test)) {
        if (!clip.delivered()) continue;
        loose.push_back({clip.file, clip.seed, clip.attempts});
        editable.manifest.ignored.push_back(clip.file);
    }
    editable.tray.insert(editable.tray.begin(), loose.begin(), loose.end());
}

template <typename Id, typename Entry>
void remove_entry(EditableStudy& editable, const Heading<Id, Entry>& heading, Id id) {
    move_to_tray(editable, [&](const ManifestClip& clip) { return clip.*heading.of_clip == id; });
    std::vector<Entry>& entries = editable.manifest.*heading.entries;
    entries.erase(entries.begin() + id.value);
    for (ManifestClip& clip : editable.manifest.clips) {
        if (clip.*heading.of_clip > id) --(clip.*heading.of_clip).value;
    }
    std::string& baseline = editable.manifest.plan.baseline;
    if (!model_heading.find(editable.manifest, baseline)) baseline.clear();
}

template <typename Id, typename Entry>
void remove_emptied(EditableStudy& editable, const Heading<Id, Entry>& heading,
                    const std::vector<ManifestClip>& gone) {
    std::set<Id, std::greater<>> emptied;
    for (const ManifestClip& clip : gone) emptied.insert(clip.*heading.of_clip);
    for (const ManifestClip& clip : editable.manifest.clips) emptied.erase(clip.*heading.of_clip);
    for (const Id id : emptied) remove_entry(editable, heading, id);
}

template <typename Id, typename Entry>
void rename_entry(EditableStudy& editable, const Heading<Id, Entry>& heading, Id id,
                  const std::string& name) {
    std::string& own = (editable.manifest.*heading.entries)[id.index()].*heading.name;
    if (own == name) return;
    const std::optional<Id> other = heading.find(editable.manifest, name);
    if (!other || other == id) {
        own = name;
        return;
    }
    const auto is_own = [&](const ManifestClip& clip) { return clip.*heading.of_clip == id; };
    for (ManifestClip& clip : extract_clips(editable, is_own)) {
        clip.*heading.of_clip = *other;
        append_clip(editable.manifest, std::move(clip));
    }
    remove_entry(editable, heading, id);
}

// The prompt whose id stands in the file's name, and the longest if there are several. A bare
// number does not count, since it may be a seed or a browser's count of downloads.
std::optional<PromptId> prompt_named_by(const Manifest& manifest, const Path& file) {
    const std::string name = fold(file.stem().string());
    const std::vector<std::string_view> words = scan::words_of(name);
    std::optional<PromptId> named;
    std::size_t longest = 0;
    for (PromptId prompt; prompt < manifest.end_prompt(); ++prompt) {
        const std::string id = fold(manifest.prompt(prompt).id);
        if (id.size() > longest && !scan::is_quantity(id) &&
            !std::ranges::search(words, scan::words_of(id)).empty()) {
            named = prompt;
            longest = id.size();
        }
    }
    return named;
}

}  // namespace

std::vector<ClipId> EditableStudy::clips_at(Place place) const {
    std::vector<ClipId> found;
    for (ClipId id; id < manifest.end_clip(); ++id) {
        if (Place{manifest.clip(id).model, manifest.clip(id).prompt} == place) found.push_back(id);
    }
    return found;
}

ModelId EditableStudy::add_model(std::string_view name) {
    if (model_heading.find(manifest, trim(name)))
        fail("There is a model called {} already.", trim(name));
    manifest.models.push_back({typed_name(name)});
    return manifest.end_model() - 1;
}

PromptId EditableStudy::add_prompt(std::string_view text) {
    const std::string words = typed_name(text);
    PromptIds ids;
    for (const ManifestPrompt& prompt : manifest.prompts) {
        if (prompt.text == words) fail("{} has that text already.", prompt.id);
        ids.reserve(prompt.id);
    }
    manifest.prompts.push_back({ids.id_for(words), words});
    return manifest.end_prompt() - 1;
}

void EditableStudy::rename(ModelId model, std::string_view name) {
    const bool was_unheard = unheard.contains(manifest.model(model).name);
    const bool was_baseline = manifest.plan.baseline == manifest.model(model).name;
    rename_entry(*this, model_heading, model, typed_name(name));
    const std::string& now = manifest.model(*model_heading.find(manifest, trim(name))).name;
    if (was_unheard) unheard.insert(now);
    if (was_baseline) manifest.plan.baseline = now;
}

void EditableStudy::rename(PromptId prompt, std::string_view name) {
    const std::string text = manifest.prompt(prompt).text;
    rename_entry(*this, prompt_heading, prompt, typed_name(name));
    std::string& kept = manifest.prompts[prompt_heading.find(manifest, trim(name))->index()].text;
    if (kept.empty()) kept = text;
}

void EditableStudy::remove(ModelId model) { remove_entry(*this, model_heading, model); }

void EditableStudy::remove(PromptId prompt) { remove_entry(*this, prompt_heading, prompt); }

void EditableStudy::take_out(ClipId clip) {
    move_to_tray(*this, [&](const ManifestClip& each) { return &each == &manifest.clip(clip); });
}

void EditableStudy::take_out_all() {
    move_to_tray(*this, [](const ManifestClip& /*clip*/) { return true; });
    manifest.models.clear();
    manifest.plan.baseline.clear();
    std::erase_if(manifest.prompts, [](const ManifestPrompt& one) { return one.text.empty(); });
}

void EditableStudy::forget(const std::set<Path>& files) {
    const std::vector<ManifestClip> gone = extract_clips(*this, [&](const ManifestClip& clip) {
        return clip.delivered() && files.contains(clip.file);
    });
    remove_emptied(*this, model_heading, gone);
    remove_emptied(*this, prompt_heading, gone);
}

void EditableStudy::take_details_from(const Manifest& earlier) {
    for (ManifestModel& model : manifest.models) {
        const std::optional<ModelId> same = model_heading.find(earlier, model.name);
        if (!same || model.line != 0) continue;
        ManifestModel kept = earlier.model(*same);
        kept.settings.insert(model.settings.begin(), model.settings.end());
        kept.audio = model.audio;
        kept.line = 0;
        model = std::move(kept);
    }
    std::map<std::string_view, const ManifestPrompt*> by_id;
    for (const ManifestPrompt& prompt : earlier.prompts) by_id.emplace(prompt.id, &prompt);
    for (ManifestPrompt& prompt : manifest.prompts) {
        const auto same = by_id.find(prompt.id);
        if (same == by_id.end()) continue;
        if (prompt.text.empty()) prompt.text = same->second->text;
        if (prompt.reference.empty()) prompt.reference = same->second->reference;
    }
}

void EditableStudy::set_text(PromptId prompt, std::string_view text) {
    manifest.prompts[prompt.index()].text = trim(text);
}

void EditableStudy::put(Place place, const Path& file) {
    const auto is_it = [&](const auto& clip) { return clip.file == file; };
    move_to_tray(*this, is_it);
    const auto loose = std::ranges::find_if(tray, is_it);
    const LooseClip known = loose != tray.end() ? *loose : LooseClip{file};
    std::erase_if(tray, is_it);
    std::erase(manifest.ignored, file);
    append_clip(manifest, {.model = place.model,
                           .prompt = place.prompt,
                           .seed = known.seed,
                           .file = file,
                           .attempts = known.attempts});
    unheard.insert(manifest.model(place.model).name);
}

void EditableStudy::spread(ModelId model, std::span<const Path> files) {
    const auto named = [&](const Path& file) { return prompt_named_by(manifest, file); };
    if (std::ranges::all_of(files, [&](const Path& file) { return named(file).has_value(); })) {
        for (const Path& file : files) put({model, *named(file)}, file);
        return;
    }
    std::vector<Place> empty;
    for (PromptId prompt; prompt < manifest.end_prompt(); ++prompt) {
        if (clips_at({model, prompt}).empty()) empty.push_back({model, prompt});
    }
    if (empty.empty() || files.size() % empty.size() != 0) {
        fail("{} cannot be shared evenly among the {} of {}. Drop them on the cells instead.",
             counted(files.size(), "clip"), counted(empty.size(), "empty cell"),
             manifest.model(model).name);
    }
    for (std::size_t i = 0; i < files.size(); ++i)
        put(empty[i * empty.size() / files.size()], files[i]);
}

void EditableStudy::add_to_tray(const Path& file) {
    if (std::ranges::count(tray, file, &LooseClip::file) == 0 &&
        std::ranges::count(manifest.clips, file, &ManifestClip::file) == 0)
        tray.push_back({file});
}

void EditableStudy::mark_refused(Place place) {
    append_clip(manifest,
                {.model = place.model, .prompt = place.prompt, .outcome = ClipOutcome::refused});
}

}  // namespace clipjury
