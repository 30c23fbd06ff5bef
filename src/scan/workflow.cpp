#include "scan/workflow.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "core/text.hpp"
#include "media/decode/tags.hpp"
#include "scan/names.hpp"
#include "scan/prompt_list.hpp"

namespace clipjury::scan {
namespace {

using Json = nlohmann::json;

// Python writes NaN, which JSON does not have, and ComfyUI uses it to mark a node as changed.
Json parse_python_json(std::string text) {
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\') {
            ++at;
        } else if (text[at] == '"') {
            quoted = !quoted;
        } else if (!quoted && text.compare(at, 3, "NaN") == 0) {
            text.replace(at, 3, "0.0");
        }
    }
    return Json::parse(text, nullptr, false);
}

// Null where there is no such member, or no object.
const Json& member(const Json& object, const std::string& key) {
    static const Json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

// An input is a value, or a link: the id of another node and one of its outputs.
std::string text_behind(const Json& graph, const Json& input) {
    const Json* at = &input;
    for (std::size_t steps = 0; steps <= graph.size(); ++steps) {
        if (at->is_string()) return std::string(trim(at->get_ref<const std::string&>()));
        if (!at->is_array() || at->empty() || !at->front().is_string()) break;
        const Json& inputs = member(member(graph, at->front().get<std::string>()), "inputs");
        for (const char* key :
             {"positive_prompt", "positive", "conditioning", "text", "prompt", "value", "string"}) {
            at = &member(inputs, key);
            if (!at->is_null()) break;
        }
    }
    return {};
}

std::string positive_text(const Json& graph) {
    // A guider with no negative prompt has only "conditioning", and a hosted model only "prompt".
    for (const std::string key : {"positive_prompt", "positive", "conditioning", "prompt"}) {
        std::set<std::string> texts;
        for (const Json& node : graph)
            texts.insert(text_behind(graph, member(member(node, "inputs"), key)));
        texts.erase("");
        if (!texts.empty()) return texts.size() == 1 ? *texts.begin() : "";
    }
    return {};
}

std::string weights_name(const Json& graph) {
    for (const std::string key : {"unet_name", "ckpt_name"}) {
        std::set<std::string> files;  // Some models come in two halves.
        for (const Json& node : graph) {
            const Json& file = member(member(node, "inputs"), key);
            if (file.is_string()) files.insert(file.get<std::string>());
        }
        if (files.empty()) continue;
        const std::string& file = *files.begin();
        return std::string(trim(Path(file.substr(file.find_last_of("/\\") + 1)).stem().string()));
    }
    return {};
}

std::size_t count_distinct(const std::vector<ScannedClip>& clips,
                           std::string ScannedClip::* field) {
    std::set<std::string_view> names;
    for (const ScannedClip& clip : clips) names.insert(clip.*field);
    return names.size();
}

// ComfyUI's counter if the name ends in one, or else the whole name.
std::string counter_of(const Found& clip) {
    const std::string_view name = last_part(clip.name);
    const std::optional<SeedCut> cut = bare_seed(name, SeedPlace::last);
    return std::string(cut ? cut->seed : name);
}

}  // namespace

Workflow parse_workflow(std::string_view json) {
    const Json outer = parse_python_json(std::string(json));
    const Json& inner = member(outer, "prompt");
    const Json unquoted = inner.is_string() ? parse_python_json(inner.get<std::string>()) : Json();
    const Json& graph = inner.is_null() ? outer : inner.is_string() ? unquoted : inner;
    if (!graph.is_object()) return {};
    return {positive_text(graph), weights_name(graph)};
}

Workflows read_workflows(const Listing& listing, const ProgressCallback& progress) {
    Workflows workflows;
    for (std::size_t done = 0; const Found& clip : listing.clips) {
        progress({"Looking for prompts in the clips", done++, listing.clips.size()});
        auto tags = read_tags(clip.path);
        Workflow found = parse_workflow(tags.contains("prompt") ? tags["prompt"] : tags["comment"]);
        if (!found.text.empty()) workflows.emplace(clip.path, std::move(found));
    }
    return workflows;
}

std::optional<ScanResult> regroup_by_workflow(const Listing& listing, const Workflows& workflows,
                                              const ScanResult& result) {
    const auto numbered = [](const ScannedClip& clip) { return is_number(clip.prompt); };
    if (workflows.size() < listing.clips.size() ||
        (count_distinct(result.clips, &ScannedClip::prompt) > 1 &&
         !std::ranges::all_of(result.clips, numbered))) {
        return std::nullopt;
    }
    std::map<Path, std::string> named_models;
    if (count_distinct(result.clips, &ScannedClip::model) > 1) {
        for (const ScannedClip& clip : result.clips) named_models[clip.path] = clip.model;
    }
    ScanResult regrouped{.skipped = result.skipped};
    PromptIds ids;
    for (const Found& clip : listing.clips) {
        const Workflow& workflow = workflows.at(clip.path);
        const std::string model = named_models.empty() ? workflow.model : named_models[clip.path];
        if (model.empty()) continue;
        regrouped.clips.push_back({model, ids.id_for(workflow.text), counter_of(clip), clip.path});
        regrouped.prompt_texts.emplace(regrouped.clips.back().prompt, workflow.text);
    }
    const auto agrees = [&](const ScannedClip& clip) {
        const auto text = result.prompt_texts.find(clip.prompt);
        return text != result.prompt_texts.end() && text->second == workflows.at(clip.path).text;
    };
    if (!named_models.empty() && std::ranges::all_of(result.clips, agrees)) return std::nullopt;
    // Each model may have been given its own wording of one prompt, which is a fault to report.
    std::set<std::pair<std::string, std::string>> cells;
    for (const ScannedClip& clip : regrouped.clips) cells.emplace(clip.model, clip.prompt);
    const std::size_t model_count = count_distinct(regrouped.clips, &ScannedClip::model);
    if (model_count < 2 || (!named_models.empty() && cells.size() == model_count))
        return std::nullopt;
    regrouped.assumptions.push_back(std::string("The clips were sorted by the prompts ") +
                                    (named_models.empty() ? "and the weights " : "") +
                                    "in the workflows that ComfyUI embeds.");
    return regrouped;
}

}  // namespace clipjury::scan
