// What ComfyUI embeds in the clips that it saves: the graph of nodes that made them.
//
// No node is known by its class alone, because there are thousands. Instead:
//   1. Walk back from the node that saved this clip, so that unused nodes and other outputs do not
//      count. What feeds a generator an image is set apart, as it made the input and not the clip.
//   2. The prompt is what the nearest generator's positive input leads to.
//   3. The model is the weights and LoRAs that were loaded, less encoders and the like. With none,
//      it is the generator node itself, which then calls a hosted model.
//   4. The settings are the other plain inputs of those nodes.
#pragma once

#include "scan/evidence/bounded_json.hpp"
#include "scan/evidence/provenance.hpp"

namespace clipjury::scan {

inline constexpr std::size_t max_workflow_nodes = 10'000;

// In the form that ComfyUI runs, or the one that its editor saves.
bool is_comfy_graph(const Json& value);

// Throws Error, with a phrase, if the graph is circular or past the limit.
Provenance read_comfy_graph(const Json& graph, std::string_view clip_name);

bool is_weights_file(std::string_view name);

// A number, a switch or a short word as text. Empty for anything else, and for an input that only
// says what was asked for or how it was saved.
std::string setting_text(std::string_view key, const Json& value);

}  // namespace clipjury::scan
