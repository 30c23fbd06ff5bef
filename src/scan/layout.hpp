// One way to place a folder's clips, whether it came from the names or from other evidence.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "scan/evidence/provenance.hpp"

namespace clipjury::scan {

struct Placement {
    const Found* clip = nullptr;
    std::string model;
    std::string prompt;
    std::string seed;
    std::string category;
    // The prompt as the file's name has it. `prompt` adds the category where that is needed to tell
    // two apart.
    std::string prompt_name;
};

struct Layout {
    std::vector<Placement> clips;
    std::string basis;  // Ends the label, as in "by the names".
    std::string pattern;
    std::string pattern_note;
    std::vector<std::string> assumptions;
    std::vector<std::string> doubts;
    // For the prompts that were found by what the clips say, and not by their names.
    std::map<std::string, Provenance> told;
    bool counts_from_zero = false;  // Though no prompt has the number 0.
};

// Whether its prompt is no more than ComfyUI's counter, or the prefix that it has by default.
bool is_counted(const Placement& placed);

// The different values of one field, in natural order.
std::vector<std::string> names_in(const std::vector<Placement>& clips,
                                  std::string Placement::* field);

// Gives every name the first of its spellings, and says so.
void unify_spellings(Layout& layout);

// For each of `models_of` that is the start of just one longer key which none of its models has,
// that longer key. Generators cut a prompt at different lengths to name a file.
std::map<std::string, std::string> completions(
    const std::map<std::string, std::set<std::string>>& models_of);

}  // namespace clipjury::scan
