// Gives numbered prompts their texts: which list the numbers count in, and whether from 0 or 1.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "scan/layout.hpp"
#include "scan/prompts/lists.hpp"

namespace clipjury::scan {

struct Numbering {
    std::map<std::string, ListedText> texts;  // By prompt.
    std::vector<std::string> assumptions;
    std::vector<std::string> doubts;
    bool could_count_from_zero = false;  // They were counted from 1, and nothing proves it.
};

Numbering number_prompts(const Layout& layout, const PromptLists& lists);

}  // namespace clipjury::scan
