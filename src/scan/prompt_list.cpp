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

// Empty unless every line has an id of its own.
std::vector<ListedPrompt> labelled_lines(const std::vector<std::string>& lines) {
    std::vector<ListedPrompt> prompts;
    std::set<std::string> ids;
    for (const std::string_view line : lines) {
        const std::size_t mark = line.find_first_of(":=|\t");
        if (mark == std::string_view::npos) return {};
        const std::string_view id = trim(line.substr(0, mark));
        if (id.empty() || id.contains(' ') || !ids.insert(fold(id)).second) return {};
        prompts.push_back({std::string(id), std::string(trim(line.substr(mark + 1)))});
    }
    return prompts;
}

}  // namespace

void PromptIds::reserve(std::string_view id) { taken_.insert(fold(id)); }

const std::string& PromptIds::id_for(const std::string& text) {
    std::string& id = by_text_[text];
    if (!id.empty()) return id;
    const std::string stem = id = first_words(text);
    for (int number = 2; !taken_.insert(fold(id)).second; ++number)
        id = stem + "-" + std::to_string(number);
    return id;
}

std::vector<ListedPrompt> parse_prompt_list(std::string_view list) {
    std::vector<std::string> lines;
    std::set<std::string_view> seen;
    for (const std::string_view raw : scan::split(list, "\r\n")) {
        const std::string_view line = trim(raw);
        if (!line.empty() && !line.starts_with('#') && seen.insert(line).second)
            lines.emplace_back(line);
    }
    std::vector<ListedPrompt> prompts = labelled_lines(lines);
    if (!prompts.empty()) return prompts;
    PromptIds ids;
    for (const std::string& line : lines) prompts.push_back({ids.id_for(line), line});
    return prompts;
}

}  // namespace clipjury
