#include "scan/evidence/provenance.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "media/decode/tags.hpp"
#include "media/script_name.hpp"
#include "scan/evidence/comfy.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

// Without its folder and extension, unless only the folder tells it from others.
std::string weights_name(std::string_view file) {
    const std::vector<std::string_view> parts = split(file, "/\\");
    if (parts.empty()) return {};
    std::string name(parts.back());
    if (is_weights_file(name)) name.erase(name.rfind('.'));
    const bool common =
        listed("model adapter_model diffusion_pytorch_model pytorch_lora_weights lora", fold(name));
    return std::string(trim(common && parts.size() > 1 ? parts[parts.size() - 2] : name));
}

// Wan2.2 comes as two halves, for high and for low noise, which are one model.
std::string without_half(const std::string& name) {
    const std::string folded = fold(name);
    for (const std::string_view half :
         {"high_noise", "low_noise", "highnoise", "lownoise", "high", "low"}) {
        const std::size_t at = folded.rfind(half);
        if (folded.size() == name.size() && at != std::string::npos && at > 0 &&
            separators.contains(name[at - 1])) {
            return std::string(name).erase(at - 1, half.size() + 1);
        }
    }
    return name;
}

std::set<std::string> with_halves_joined(const std::set<std::string>& names) {
    std::map<std::string, int> halves;
    for (const std::string& name : names) ++halves[without_half(name)];
    std::set<std::string> joined;
    for (const std::string& name : names)
        joined.insert(halves[without_half(name)] > 1 ? without_half(name) : name);
    joined.erase("");
    return joined;
}

// Wan2GP's enhancer words a prompt anew for each run, and keeps what was typed on a line above.
std::string as_typed(const std::string& prompt) {
    constexpr std::string_view mark = "#!PROMPT!:";
    for (const std::string_view line : split(prompt, "\r\n")) {
        if (line.starts_with(mark)) return std::string(trim(line.substr(mark.size())));
    }
    return prompt;
}

// Wan2GP's settings, and the like from any script that saves what it was asked for.
Provenance read_settings(const Json& settings) {
    std::vector<std::pair<std::string, double>> loras;
    const std::string multipliers = first_text(settings, "loras_multipliers");
    const std::vector<std::string_view> strengths = split(multipliers, " \r\n|");
    for (const Json& file : member(settings, "activated_loras")) {
        const std::string_view given =
            loras.size() < strengths.size() ? strengths[loras.size()] : "1";
        const std::optional<double> strength = parse_number(given);
        // A strength that varies over the steps is no number, and goes into the name as written.
        loras.emplace_back(strength ? plain_text(file)
                                    : fmt::format("{}@{}", weights_name(plain_text(file)), given),
                           strength.value_or(1));
    }
    const Json& swarm_weights = member(settings, "loraweights");
    for (std::size_t i = 0; const Json& file : member(settings, "loras")) {
        const bool given = swarm_weights.is_array() && i < swarm_weights.size();
        loras.emplace_back(
            plain_text(file),
            parse_number(given ? setting_text("", swarm_weights[i++]) : "").value_or(1));
    }
    const std::string weights = weights_name(first_text(settings, "model_filename"));
    const std::string type = first_text(settings, "model_type model model_name model_id");
    // Several of Wan2GP's types share one file, and one type has a file for each precision.
    const bool both = !weights.empty() && !type.empty();
    Provenance found{
        .model = model_name({both ? fmt::format("{} ({})", weights, type) : weights + type}, loras),
        .text = as_typed(first_text(settings, "prompt positive_prompt")),
        .seed = first_text(settings, "seed"),
        .image = first_text(settings, "image image_path input_image image_start")};
    for (const auto& [key, value] : settings.items()) {
        std::string text = setting_text(fold(key), value);
        if (!text.empty() && !key.starts_with("model"))
            found.settings.emplace(fold(key), std::move(text));
    }
    return found;
}

Provenance read_wrapped(const Json& value, std::string_view clip_name, int wrappers) {
    constexpr int most_wrappers = 6;
    if (wrappers > most_wrappers) return {};
    if (value.is_string()) {
        const std::string_view text = trim(value.get_ref<const std::string&>());
        if (!text.starts_with('{') && !text.starts_with('"')) return {};
        return read_wrapped(parse_json(text), clip_name, wrappers + 1);
    }
    if (!value.is_object()) return {};
    if (is_comfy_graph(value)) return read_comfy_graph(value, clip_name);
    // VideoHelperSuite's comment holds the graph in both forms, and the one that ran is the surer.
    for (const char* key : {"prompt", "workflow", "sui_image_params"}) {
        Provenance inner = read_wrapped(member(value, key), clip_name, wrappers + 1);
        if (inner.tells_prompt() || !inner.model.empty()) return inner;
    }
    Provenance settings = read_settings(value);
    const bool graph_in_it = settings.text.starts_with('{') && settings.text.contains("inputs");
    if (settings.text.empty() || graph_in_it) return {};
    return settings;
}

class ProvenanceReader {
public:
    ProvenanceReader(const Listing& listing, const std::vector<PromptList>& lists) {
        for (const Found& file : listing.texts) text_files_.emplace(file.name, &file);
        std::set<std::string_view> clip_names;
        for (const Found& clip : listing.clips) clip_names.insert(clip.name);
        for (const PromptList& list : lists) {
            // Each model's folder may have its own list, in which one name means another prompt.
            const std::string folder(folder_part(list.name));
            for (const ListEntry& entry : list.entries) {
                for (const std::string& file : entry.clips) {
                    add_listed(file, entry);
                    if (!folder.empty())
                        add_listed(fmt::format("{}/{}", folder, last_part(file)), entry);
                }
                const std::string by_id = folder + "/" + entry.id;
                if (entry.clips.empty() && clip_names.contains(by_id)) add_listed(by_id, entry);
            }
        }
    }

    void read(const Found& clip) {
        std::optional<Provenance> found = from_file(clip.path, clip);
        for (const Path& companion : clip.companions) {
            if (found) break;
            found = from_file(companion, clip);
            if (found) all_.used.insert(companion);
        }
        if (!found) found = from_list(clip);
        if (!found) found = from_text_file(clip);
        if (const auto name = read_script_name(std::string(last_part(clip.name)))) {
            if (!found) found = Provenance{.source = Provenance::Source::script_name};
            if (found->source == Provenance::Source::script_name) found->text = name->prompt;
            if (found->model.empty()) found->model = name->model;
            if (found->seed.empty()) found->seed = name->take;
        }
        if (found) all_.by_clip.emplace(&clip, std::move(*found));
    }

    Provenances finish() {
        for (const auto& [reason, files] : refused_) {
            all_.doubts.push_back(
                fmt::format("The workflow of {} was not read: {}.", some_of(files), reason));
        }
        return std::move(all_);
    }

private:
    // A list may give a longer path than the scanned folder has, or a shorter one.
    void add_listed(const std::string& file, const ListEntry& entry) {
        std::string name = fold(file);
        std::ranges::replace(name, '\\', '/');
        const std::size_t dot = name.rfind('.');
        if (dot != std::string::npos && is_clip_extension(name.substr(dot))) name.erase(dot);
        constexpr int deepest = 8;
        std::string_view rest = name;
        for (auto extra = std::ranges::count(rest, '/') - deepest; extra > 0; --extra)
            rest.remove_prefix(rest.find('/') + 1);
        for (;; rest.remove_prefix(rest.find('/') + 1)) {
            const auto [known, is_new] = listed_.emplace(rest, &entry);
            if (!is_new && known->second != nullptr &&
                (known->second->text != entry.text || known->second->model != entry.model)) {
                known->second = nullptr;
            }
            if (!rest.contains('/')) return;
        }
    }

    std::optional<Provenance> from_file(const Path& file, const Found& clip) {
        try {
            std::map<std::string, std::string> tags;
            if (fold(file.extension().string()) == ".json") {
                tags["prompt"] = text_or_nothing(file);
            } else {
                tags = read_tags(file);
            }
            for (const char* key : {"prompt", "comment", "description", "workflow", "parameters"}) {
                Provenance found = parse_provenance(tags[key], clip.name);
                if (found.tells_prompt() || !found.model.empty()) return found;
            }
        } catch (const Error& reason) {
            refused_[reason.what()].push_back(clip.name + clip.extension);
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Provenance> from_list(const Found& clip) const {
        const std::string name = fold(clip.name);
        for (std::string_view rest = name; !listed_.empty();
             rest.remove_prefix(rest.find('/') + 1)) {
            if (const auto found = listed_.find(rest); found != listed_.end()) {
                const ListEntry* entry = found->second;
                if (entry == nullptr) break;
                return Provenance{.model = entry->model,
                                  .text = entry->text,
                                  .image = entry->image,
                                  .source = Provenance::Source::list};
            }
            if (!rest.contains('/')) break;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Provenance> from_text_file(const Found& clip) const {
        const auto file = text_files_.find(clip.name);
        if (file == text_files_.end()) return std::nullopt;
        std::string text = text_or_nothing(file->second->path);
        if (text.empty()) return std::nullopt;
        return Provenance{.text = std::move(text), .source = Provenance::Source::text_file};
    }

    std::map<std::string_view, const Found*> text_files_;
    std::map<std::string, const ListEntry*, std::less<>> listed_;  // Null where entries disagree.
    std::map<std::string, std::vector<std::string>> refused_;      // The clips, by the reason.
    Provenances all_;
};

}  // namespace

Provenance parse_provenance(std::string_view json, std::string_view clip_name) {
    json = trim(json);
    if (!json.starts_with('{') && !json.starts_with('"')) return {};
    if (json.size() > max_workflow_bytes)
        fail("it is larger than the limit of {} MiB", max_workflow_bytes >> 20);
    return read_wrapped(parse_json(json), clip_name, 0);
}

std::string model_name(const std::vector<std::string>& weights,
                       const std::vector<std::pair<std::string, double>>& loras) {
    std::set<std::string> base;
    for (const std::string& file : weights) base.insert(weights_name(file));
    std::set<std::string> added;
    for (const auto& [file, strength] : loras) {
        if (strength == 0) continue;
        added.insert(weights_name(file) + (strength == 1 ? "" : fmt::format("@{:.3g}", strength)));
    }
    base = with_halves_joined(base);
    added = with_halves_joined(added);
    std::vector<std::string> parts(base.begin(), base.end());
    parts.insert(parts.end(), added.begin(), added.end());
    return printable_line(fmt::format("{}", fmt::join(parts, " + ")));
}

Provenances read_provenances(const Listing& listing, const std::vector<PromptList>& lists,
                             const ProgressCallback& progress) {
    ProvenanceReader reader(listing, lists);
    for (std::size_t done = 0; const Found& clip : listing.clips) {
        progress({"Looking for prompts in the clips", done++, listing.clips.size()});
        reader.read(clip);
    }
    return reader.finish();
}

}  // namespace clipjury::scan
