// Decides whether the clips' models are those in their names or those that they tell themselves.
#pragma once

#include <span>
#include <vector>

#include "scan/groups.hpp"

namespace clipjury::scan {

// Everything in the names that could be a model: a layout's field, a folder, or ComfyUI's prefix.
std::vector<Groups> named_models(const Listing& listing, std::span<const Layout> by_names);

// One of `named` if it sorts the clips as `told` does, or makes a better grid with `prompts`. Else
// `told`, under the names that its clips are mostly filed by. Empty if neither has a model.
Groups choose_models(const std::vector<Groups>& named, const Groups& told, const Groups& prompts);

}  // namespace clipjury::scan
