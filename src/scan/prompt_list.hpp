// Prompts that come as words alone, and the short ids that a study needs for them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "scan/evidence/list_file.hpp"

namespace clipjury {

// Makes an id from a text's first words: the same for the same text, and else a different one.
class PromptIds {
public:
    // No text gets this id.
    void reserve(std::string_view id);
    // One text with two input images is two prompts.
    const std::string& id_for(const std::string& text, const std::string& image = {});

private:
    std::map<std::pair<std::string, std::string>, std::string> by_text_;
    std::map<std::string, int> last_number_;
    std::set<std::string> taken_;  // Folded.
};

struct ListedPrompt {
    std::string id;
    std::string text;
    std::vector<std::string> tags;
    std::string image;  // As the list writes it.

    bool operator==(const ListedPrompt&) const = default;
};

// Repeats are joined. The entries keep their ids if each has a different one.
std::vector<ListedPrompt> distinct_prompts(const std::vector<scan::ListEntry>& entries);

// One prompt on each line, less blank lines, repeats and those that start with "#". The lines give
// their own ids if each starts with a different word and then ":", "=", "|" or a tab.
std::vector<ListedPrompt> parse_prompt_list(std::string_view list);

}  // namespace clipjury
