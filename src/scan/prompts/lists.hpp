// Every list of prompts in a folder, whatever its name, and the ways to find a prompt in them.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "scan/evidence/list_file.hpp"
#include "scan/files/listing.hpp"

namespace clipjury::scan {

struct ListedText {
    const PromptList* list = nullptr;
    const ListEntry* entry = nullptr;
};

// Whether the file is called "prompts", or the like. `name` has no extension.
bool is_named_as_list(std::string_view name);

class PromptLists {
public:
    PromptLists(const Listing& listing, const ProgressCallback& progress);
    PromptLists(const PromptLists&) = delete;
    PromptLists& operator=(const PromptLists&) = delete;

    // Those that are named as lists come first.
    [[nodiscard]] const std::vector<PromptList>& all() const { return lists_; }
    // Why a file that may be a list was not read, by its path.
    [[nodiscard]] const std::map<Path, std::string>& faults() const { return faults_; }

    // The entry that has this id or image, or the only one that begins with these words, or null.
    [[nodiscard]] const ListedText* by_name(std::string_view prompt) const;
    // The entry with these words or, if they may be `cut` short, the only one that begins so.
    [[nodiscard]] const ListedText* by_words(std::string_view words, bool cut) const;
    [[nodiscard]] bool begins_a_text(std::string_view words) const;
    // Its own, and those of the same words in any list.
    [[nodiscard]] const std::vector<std::string>& tags_of(const ListEntry& entry) const;

    // The lists that are named after a category, or else each list's entries that have it as a tag.
    [[nodiscard]] std::vector<std::vector<ListedText>> of_category(std::string_view category) const;
    [[nodiscard]] bool has_category(std::string_view category) const;

private:
    void add(const Found& file);
    void index(const PromptList& list);

    std::vector<PromptList> lists_;
    std::map<Path, std::string> faults_;
    std::deque<ListEntry> labelled_lines_;        // From lists in which only some lines have an id.
    std::map<std::string, ListedText> by_id_;     // By name_key().
    std::map<std::string, ListedText> by_words_;  // By letters_and_digits(), as are the rest.
    std::map<std::string, std::vector<std::string>> tags_;
    std::multimap<std::string, const PromptList*> by_file_name_;
    std::map<std::string, std::map<const PromptList*, std::vector<ListedText>>> by_tag_;
};

}  // namespace clipjury::scan
