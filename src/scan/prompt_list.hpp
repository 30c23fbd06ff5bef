// Prompts that come as words alone, and the short ids that a study needs for them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace clipjury {

// Makes an id from a text's first words: the same for the same text, and else a different one.
class PromptIds {
public:
    // No text gets this id.
    void reserve(std::string_view id);
    const std::string& id_for(const std::string& text);

private:
    std::map<std::string, std::string> by_text_;
    std::set<std::string> taken_;  // Folded.
};

struct ListedPrompt {
    std::string id;
    std::string text;

    bool operator==(const ListedPrompt&) const = default;
};

// One prompt on each line, less blank lines, repeats and those that start with "#". The lines give
// their own ids if each starts with a different word and then ":", "=", "|" or a tab.
std::vector<ListedPrompt> parse_prompt_list(std::string_view list);

}  // namespace clipjury
