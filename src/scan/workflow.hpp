// What ComfyUI embeds in the clips that it saves: the graph of nodes that made them.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "scan/listing.hpp"

namespace clipjury::scan {

// Each is empty where the graph does not settle it.
struct Workflow {
    std::string text;   // The positive prompt.
    std::string model;  // The name of the weights' file, without its folder or extension.
};

// From the graph in the form that ComfyUI runs, or from an object that holds it as "prompt", as
// VideoHelperSuite's comment does.
Workflow parse_workflow(std::string_view json);

// Those that have a text, by the clip's path.
using Workflows = std::map<Path, Workflow>;
Workflows read_workflows(const Listing& listing, const ProgressCallback& progress);

// ComfyUI names its files with a counter. Where the names thus say nothing of the prompt, this
// sorts the clips by their texts, and by their weights if the names show only one model.
// Nothing where `result`, which was read from the names, should stand.
std::optional<ScanResult> regroup_by_workflow(const Listing& listing, const Workflows& workflows,
                                              const ScanResult& result);

}  // namespace clipjury::scan
