#include "scan/evidence/comfy_graph.hpp"

#include <array>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scan/evidence/comfy.hpp"

namespace clipjury::scan {
namespace {

// The editor lists a node's values without their names, so only the plain ones can be told.
Json named_widgets(const Json& node) {
    const Json& values = member(node, "widgets_values");
    if (values.is_object()) return values;
    const std::string kind = fold(first_text(node, "type"));
    const char* first_name = kind.contains("textencode") || kind.contains("string") ? "text"
                             : kind.contains("loadimage")                           ? "image"
                             : kind.contains("save") ? "filename_prefix"
                                                     : nullptr;
    Json inputs = Json::object();
    for (const Json& value : values) {
        if (is_weights_file(plain_text(value))) {
            inputs[inputs.contains("file") ? fmt::format("file_{}", inputs.size()) : "file"] =
                value;
        } else if (value.is_string() && first_name != nullptr) {
            inputs.emplace(first_name, value);
        } else if (kind.contains("switch") && value.is_boolean()) {
            inputs.emplace("switch", value);
        } else if (kind.starts_with("primitive")) {
            inputs.emplace("value", value);
        } else if (value.is_number() && kind.contains("lora")) {
            inputs.emplace("strength", value);
        }
    }
    return inputs;
}

Json from_editor_form(const Json& workflow) {
    std::map<std::string, std::string> sources;  // The node that each link comes from.
    for (const Json& link : member(workflow, "links")) {
        if (link.is_array() && link.size() > 1) sources[plain_text(link[0])] = plain_text(link[1]);
    }
    Json graph = Json::object();
    for (const Json& node : member(workflow, "nodes")) {
        const bool muted = member(node, "mode") == 2;
        const bool bypassed = member(node, "mode") == 4;
        if (muted) continue;
        Json inputs = bypassed ? Json::object() : named_widgets(node);
        for (const Json& input : member(node, "inputs")) {
            const auto source = sources.find(first_text(input, "link"));
            if (source != sources.end())
                inputs[first_text(input, "name")] = Json::array({source->second, 0});
        }
        graph[first_text(node, "id")] = {{"class_type", first_text(node, "type")},
                                         {"inputs", std::move(inputs)}};
    }
    return graph;
}

}  // namespace

const Json& ComfyNode::input(std::string_view key) const {
    static const Json none;
    const auto found = inputs.find(key);
    return found == inputs.end() ? none : *found->second;
}

ComfyGraph::ComfyGraph(const Json& graph) {
    const bool from_editor = member(graph, "nodes").is_array();
    if ((from_editor ? member(graph, "nodes") : graph).size() > max_workflow_nodes)
        fail("it has more than the limit of {} nodes", max_workflow_nodes);
    if (from_editor) converted_ = from_editor_form(graph);
    for (const auto& [id, entry] : (from_editor ? converted_ : graph).items()) {
        const Json& inputs = member(entry, "inputs");
        if (!inputs.is_object()) continue;
        ComfyNode& node = nodes_[id];
        node.class_type = first_text(entry, "class_type");
        node.kind = fold(node.class_type);
        // An input that depends on a choice is named after it, as in "model.prompt".
        for (const auto& [key, value] : inputs.items())
            node.inputs.emplace(fold(key.substr(key.rfind('.') + 1)), &value);
    }
    refuse_circles();
    follow_switches();
}

const ComfyNode* ComfyGraph::linked(const Json& input) const {
    if (!input.is_array() || input.size() != 2) return nullptr;
    const auto found = nodes_.find(plain_text(input.front()));
    return found == nodes_.end() ? nullptr : &found->second;
}

const Json& ComfyGraph::value_of(const Json& input) const {
    const Json* value = &input;
    while (const ComfyNode* node = linked(*value)) {
        if (node->inputs.contains("chosen")) {
            value = &node->input("chosen");
        } else if (node->inputs.size() == 1) {
            value = node->inputs.begin()->second;
        } else {
            break;
        }
    }
    return *value;
}

// ComfyUI's own switch, and those of the Crystools, Easy-Use and Impact add-ons.
void ComfyGraph::follow_switches() {
    constexpr std::array<std::array<const char*, 3>, 3> switches{
        {{"switch", "on_true", "on_false"},
         {"boolean", "on_true", "on_false"},
         {"cond", "tt_value", "ff_value"}}};
    for (auto& [id, node] : nodes_) {
        std::string branch;
        for (const auto& [condition, on_true, on_false] : switches) {
            const Json& on = value_of(node.input(condition));
            if (on.is_boolean() &&
                (node.inputs.contains(on_true) || node.inputs.contains(on_false)))
                branch = on == true ? on_true : on_false;
        }
        if (const std::string number = plain_text(value_of(node.input("select")));
            node.inputs.contains("input" + number) && !number.empty())
            branch = "input" + number;
        if (!branch.empty()) node.inputs = {{"chosen", &node.input(branch)}};
    }
}

// Takes away the nodes that nothing uses, until none is left or only circles are.
void ComfyGraph::refuse_circles() const {
    std::map<const ComfyNode*, int> users;
    for (const auto& [id, node] : nodes_) {
        for (const auto& [key, value] : node.inputs) ++users[linked(*value)];
    }
    std::vector<const ComfyNode*> unused;
    for (const auto& [id, node] : nodes_) {
        if (!users.contains(&node)) unused.push_back(&node);
    }
    for (std::size_t next = 0; next < unused.size(); ++next) {
        for (const auto& [key, value] : unused[next]->inputs) {
            const ComfyNode* source = linked(*value);
            if (source != nullptr && --users[source] == 0) unused.push_back(source);
        }
    }
    if (unused.size() < nodes_.size()) fail("its nodes are linked in a circle");
}

}  // namespace clipjury::scan
