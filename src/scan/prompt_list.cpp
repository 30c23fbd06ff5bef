#include "scan/prompt_list.hpp"

#include <algorithm>
#include <cctype>

#include "core/text.hpp"
#include "scan/names.hpp"

namespace clipjury {
namespace {

std::string first_words(std::string_view text) {
    constexpr std::size_t most_words = 3;
    constexpr std::size_t most_characters = 24;  // Chinese has no spaces to stop at.
    std::string plain = compose(fold(printable_line(text)));
    std::erase(plain, '\'');
    std::ranges::replace_if(
        plain, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, ' ');
    std::string id;
    std::size_t words = 0;
    for (const std::string_view word : scan::split(plain, " ")) {
        if (scan::listed("a an the of in on at and with", word)) continue;
        if (++words > most_words) break;
        id.append(id.empty() ? "" : "-").append(word);
    }
    id = to_utf8(to_code_points(id).substr(0, most_characters));
    return id.empty() ? "prompt" : std::string(scan::without_separators(id));
}

}  // namespace

void PromptIds::reserve(std::string_view id) { taken_.insert(fold(id)); }

const std::string& PromptIds::id_for(const std::string& text, const std::string& image) {
    std::string& id = by_text_[{text, image}];
    if (!id.empty()) return id;
    const std::string stem = id = first_words(text.empty() ? Path(image).stem().string() : text);
    // The count goes on where it left off, because a benchmark starts thousands of prompts alike.
    for (int& number = last_number_.try_emplace(stem, 1).first->second;
         !taken_.insert(fold(id)).second;)
        id = stem + "-" + std::to_string(++number);
    return id;
}

std::vector<ListedPrompt> distinct_prompts(const std::vector<scan::ListEntry>& entries) {
    std::set<std::string> own_ids;
    const bool keep_ids = std::ranges::all_of(entries, [&](const scan::ListEntry& entry) {
        return !entry.id.empty() && own_ids.insert(fold(entry.id)).second;
    });
    PromptIds ids;
    std::vector<ListedPrompt> prompts;
    std::map<std::string, std::size_t> places;
    for (const scan::ListEntry& entry : entries) {
        if (entry.text.empty()) continue;
        const std::string id = keep_ids ? entry.id : ids.id_for(entry.text, entry.image);
        const auto [place, is_new] = places.emplace(id, prompts.size());
        if (is_new) prompts.push_back({id, entry.text, {}, entry.image});
        scan::add_tags(entry.tags, prompts[place->second].tags);
    }
    return prompts;
}

std::vector<ListedPrompt> parse_prompt_list(std::string_view list) {
    return distinct_prompts(scan::parse_list(list, ".txt", "The list"));
}

}  // namespace clipjury
