#include "scan/prompts/lists.hpp"

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

std::string list_stem(const PromptList& list) { return list.path.stem().string(); }

// Ratings, results and notes have a "prompt" column or several lines too, but not of sentences.
bool reads_as_prompts(const std::vector<ListEntry>& entries) {
    const auto phrases = std::ranges::count_if(entries, [](const ListEntry& entry) {
        return entry.text.contains(' ') || entry.text.size() > display_width(entry.text) + 4;
    });
    return entries.size() > 1 && 2 * phrases > std::ssize(entries);
}

// "1_consistent_attr" and "prompts_human_action" are named after a category.
std::string category_in(std::string_view stem) {
    std::string key;
    for (const std::string_view word : split(stem, separators)) {
        if (!(key.empty() && is_number(word)) && !listed("prompt prompts list", fold(word)))
            key += letters_and_digits(word);
    }
    return key;
}

}  // namespace

bool is_named_as_list(std::string_view name) {
    return listed("prompts promptlist promptslist", letters_and_digits(last_part(name)));
}

PromptLists::PromptLists(const Listing& listing, const ProgressCallback& progress) {
    std::set<std::string_view> clip_names;
    for (const Found& clip : listing.clips) clip_names.insert(clip.name);
    for (const std::vector<Found>* files : {&listing.texts, &listing.tables}) {
        for (const Found& file : *files) {
            const std::string stem = letters_and_digits(last_part(file.name));
            if (clip_names.contains(file.name) || (stem == "prompt" && file.extension == ".txt") ||
                listed("readme license licence notes requirements log report", stem) ||
                stem.starts_with("negative")) {
                continue;
            }
            progress({"Reading the lists of prompts"});
            add(file);
        }
    }
    std::ranges::stable_partition(
        lists_, [](const PromptList& list) { return is_named_as_list(list_stem(list)); });
    for (const PromptList& list : lists_) index(list);
}

void PromptLists::add(const Found& file) {
    try {
        PromptList list = read_list(file.path, file.name + file.extension);
        const bool maps_files = std::ranges::any_of(
            list.entries, [](const ListEntry& entry) { return !entry.clips.empty(); });
        if (!list.entries.empty() &&
            (is_named_as_list(file.name) || maps_files || reads_as_prompts(list.entries)))
            lists_.push_back(std::move(list));
    } catch (const Error& reason) {
        faults_.emplace(file.path, reason.what());
    }
}

void PromptLists::index(const PromptList& list) {
    const std::string stem = list_stem(list);
    by_file_name_.emplace(is_named_as_list(stem)
                              ? category_in(list.path.parent_path().filename().string())
                              : category_in(stem),
                          &list);
    for (const ListEntry& entry : list.entries) {
        if (entry.text.empty()) continue;
        const ListedText listed{&list, &entry};
        const std::string words = letters_and_digits(entry.text);
        by_words_.emplace(words, listed);
        add_tags(entry.tags, tags_[words]);
        for (const std::string& tag : entry.tags)
            by_tag_[letters_and_digits(tag)][&list].push_back(listed);
        // A number means something only within one list.
        for (const std::string& id : {entry.id, Path(entry.image).stem().string()}) {
            if (!id.empty() && !prompt_number(id)) by_id_.emplace(name_key(id), listed);
        }
        const std::string_view line = entry.text;
        const std::size_t mark = line.find_first_of(":=|\t");
        if (mark == std::string_view::npos || !entry.id.empty() || !is_named_as_list(stem))
            continue;
        labelled_lines_.push_back({.text = std::string(trim(line.substr(mark + 1)))});
        by_id_.emplace(name_key(line.substr(0, mark)), ListedText{&list, &labelled_lines_.back()});
    }
}

const ListedText* PromptLists::by_name(std::string_view prompt) const {
    const auto found = by_id_.find(name_key(prompt));
    if (found != by_id_.end()) return &found->second;
    if (const ListedText* listed = by_words(prompt, true)) return listed;
    // Some scripts put the prompt's number before its words.
    const std::size_t words = prompt.find_first_not_of(digits);
    const bool numbered = words > 0 && words < prompt.size() && separators.contains(prompt[words]);
    return numbered ? by_words(prompt.substr(words), true) : nullptr;
}

const ListedText* PromptLists::by_words(std::string_view words, bool cut) const {
    // A shorter name could begin a line by chance.
    constexpr std::size_t shortest = 6;
    const std::string start = letters_and_digits(words);
    const auto begins = [&](auto at) {
        return at != by_words_.end() && at->first.starts_with(start);
    };
    const auto first = by_words_.lower_bound(start);
    if (!begins(first)) return nullptr;
    const bool only = cut && start.size() >= shortest && !begins(std::next(first));
    return only || first->first == start ? &first->second : nullptr;
}

bool PromptLists::begins_a_text(std::string_view words) const {
    const std::string start = letters_and_digits(words);
    const auto first = by_words_.lower_bound(start);
    return first != by_words_.end() && first->first.starts_with(start);
}

const std::vector<std::string>& PromptLists::tags_of(const ListEntry& entry) const {
    const auto found = tags_.find(letters_and_digits(entry.text));
    return found == tags_.end() ? entry.tags : found->second;
}

std::vector<std::vector<ListedText>> PromptLists::of_category(std::string_view category) const {
    std::vector<std::vector<ListedText>> found;
    if (!has_category(category)) return found;
    for (auto [at, end] = by_file_name_.equal_range(category_in(category)); at != end; ++at) {
        found.emplace_back();
        for (const ListEntry& entry : at->second->entries)
            found.back().push_back({at->second, &entry});
    }
    const auto tagged = by_tag_.find(letters_and_digits(category));
    if (!found.empty() || tagged == by_tag_.end()) return found;
    for (const auto& [list, entries] : tagged->second) found.push_back(entries);
    return found;
}

bool PromptLists::has_category(std::string_view category) const {
    const std::string key = category_in(category);
    return !key.empty() &&
           (by_file_name_.contains(key) || by_tag_.contains(letters_and_digits(category)));
}

}  // namespace clipjury::scan
