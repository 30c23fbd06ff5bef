// Turns a reading of the names into layouts, with what a plain grid of names leaves out: category
// folders, prompts that are cut short, and takes that are numbered inside a model's name.
#pragma once

#include <vector>

#include "scan/layout.hpp"
#include "scan/prompts/lists.hpp"
#include "scan/reading.hpp"

namespace clipjury::scan {

// Just as the reading has it.
Layout plain_layout(const Reading& reading);

// The likeliest first; never empty.
std::vector<Layout> layouts_by_names(const Reading& reading, const PromptLists& lists);

}  // namespace clipjury::scan
