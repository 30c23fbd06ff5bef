// Turns a reading of the names into layouts, with what a plain grid of names leaves out: category
// folders, prompts that are cut short, and takes that are numbered inside a model's name.
#pragma once

#include <optional>
#include <vector>

#include "scan/layout.hpp"
#include "scan/prompts/lists.hpp"
#include "scan/reading.hpp"

namespace clipjury::scan {

// Just as the reading has it.
Layout plain_layout(const Reading& reading);

// The likeliest first; never empty.
std::vector<Layout> layouts_by_names(const Reading& reading, const PromptLists& lists);

// ComfyUI's counter runs on from one model's folder into the next, so only the order pairs the
// clips. Nothing unless every name is such a count, and every folder has as many.
std::optional<Layout> with_counters_in_order(const Reading& reading);

}  // namespace clipjury::scan
