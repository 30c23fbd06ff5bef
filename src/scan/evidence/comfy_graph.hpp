// ComfyUI's nodes and the links between them, from either form in which it saves them.
#pragma once

#include <map>
#include <string>

#include "scan/evidence/bounded_json.hpp"

namespace clipjury::scan {

struct ComfyNode {
    std::string class_type;
    std::string kind;  // The class in lower case.
    // Each is a value, or a link: the id of another node and one of its outputs. Of a
    // switch's branches only the one that was taken is here, as "chosen".
    std::map<std::string, const Json*, std::less<>> inputs;

    // Null if there is no such input.
    [[nodiscard]] const Json& input(std::string_view key) const;
};

class ComfyGraph {
public:
    // `graph` must outlive this. Throws Error, with a phrase, if it is circular or past the limit.
    explicit ComfyGraph(const Json& graph);
    ComfyGraph(const ComfyGraph&) = delete;
    ComfyGraph& operator=(const ComfyGraph&) = delete;

    [[nodiscard]] const std::map<std::string, ComfyNode>& nodes() const { return nodes_; }
    // Null unless the input is a link to a node that is there.
    [[nodiscard]] const ComfyNode* linked(const Json& input) const;
    // The input itself, or the value of the primitive node or the switch that it is linked to.
    [[nodiscard]] const Json& value_of(const Json& input) const;

private:
    void follow_switches();
    void refuse_circles() const;

    Json converted_;  // The editor's form, turned into the one that is run.
    std::map<std::string, ComfyNode> nodes_;
};

}  // namespace clipjury::scan
