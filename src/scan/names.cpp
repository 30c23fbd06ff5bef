#include "scan/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <regex>

#include "core/text.hpp"

namespace clipjury::scan {
namespace {

// The length of the groups of digits at the front of `text`, with one of `marks` or nothing between
// each two. 0 if they are not there.
std::size_t digit_groups(std::string_view text, std::initializer_list<std::size_t> lengths,
                         std::string_view marks) {
    std::size_t at = 0;
    for (const std::size_t length : lengths) {
        if (at > 0 && at < text.size() && marks.contains(text[at])) ++at;
        if (at + length > text.size() || !is_number(text.substr(at, length))) return 0;
        at += length;
    }
    return at;
}

}  // namespace

bool listed(std::string_view list, std::string_view word) {
    if (word.empty() || word.contains(' ')) return false;
    for (std::size_t at = 0; (at = list.find(word, at)) != std::string_view::npos; ++at) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' '))
            return true;
    }
    return false;
}

bool is_number(std::string_view text) {
    return !text.empty() && text.find_first_not_of(digits) == std::string_view::npos;
}

std::vector<std::string_view> split(std::string_view text, std::string_view marks) {
    std::vector<std::string_view> pieces;
    for (std::size_t at = 0; (at = text.find_first_not_of(marks, at)) != std::string_view::npos;) {
        pieces.push_back(text.substr(at, text.find_first_of(marks, at) - at));
        at += pieces.back().size();
    }
    return pieces;
}

std::string_view without_separators(std::string_view text) {
    constexpr std::string_view marks = "_- ,/";
    text.remove_prefix(std::min(text.find_first_not_of(marks), text.size()));
    return text.substr(0, text.find_last_not_of(marks) + 1);
}

std::string_view last_part(std::string_view name) { return name.substr(name.rfind('/') + 1); }

std::string_view folder_part(std::string_view name) {
    return name.substr(0, name.contains('/') ? name.rfind('/') : 0);
}

std::string name_key(std::string_view name) {
    const std::string folded = fold(name);
    std::string key;
    for (const std::string_view word : split(folded, separators)) {
        const std::string_view before = std::string_view(folded).substr(0, offset_in(folded, word));
        const bool has_sign = before == "-" || before.ends_with("_-") || before.ends_with("=-");
        if (has_sign && digits.contains(word.front())) key += '-';
        key.append(word) += ' ';
    }
    return key;
}

std::string value_key(std::string_view value) {
    if (!is_number(value)) return name_key(value);
    return std::string(value.substr(std::min(value.find_first_not_of('0'), value.size() - 1)));
}

std::string letters_and_digits(std::string_view text) {
    std::string kept = fold(text);
    std::erase_if(kept, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
    return kept;
}

std::optional<std::size_t> prompt_number(std::string_view name) {
    const std::size_t start = name.find_last_not_of(digits) + 1;
    const std::string word = fold(without_separators(name.substr(0, start)));
    const std::string number(name.substr(start));
    if (number.empty() || number.size() > 9) return std::nullopt;
    if (!word.empty() && !listed("p prompt shot scene case video output sample", word))
        return std::nullopt;
    return std::stoul(number);
}

std::string_view time_stamp_in(std::string_view part) {
    for (std::size_t at = 0; (at = part.find("20", at)) != std::string_view::npos; ++at) {
        const std::string_view rest = part.substr(at);
        std::size_t length = digit_groups(rest, {4, 2, 2}, "-_.");
        if (length == 0 || (at > 0 && !word_marks.contains(part[at - 1]))) continue;
        const std::string_view month = rest.substr(digits.contains(rest[4]) ? 4 : 5, 2);
        const std::string_view day = rest.substr(length - 2, 2);
        if (month == "00" || month > "12" || day == "00" || day > "31") continue;
        const std::size_t clock = length + (rest.find_first_of("-_ T", length) == length ? 1 : 0);
        std::size_t time = digit_groups(rest.substr(clock), {2, 2, 2}, "-_:.hm");
        if (time == 0) time = digit_groups(rest.substr(clock), {2, 2}, "-:.h");
        const auto ends_word = [&](std::size_t end) {
            return end == rest.size() || word_marks.contains(rest[end]);
        };
        if (time > 0 && rest.find_first_of("sZ", clock + time) == clock + time) ++time;
        if (time > 0 && ends_word(clock + time)) length = clock + time;
        if (ends_word(length)) return rest.substr(0, length);
    }
    return {};
}

std::string_view copy_mark_in(std::string_view name) {
    static const std::regex mark(
        R"(( - [Cc]opy| copy( \d+)?)? ?\(\d+\)$| - [Cc]opy$| copy( \d+)?$)");
    std::match_results<std::string_view::const_iterator> found;
    if (!(name.ends_with(')') || name.contains("opy")) ||
        !std::regex_search(name.begin(), name.end(), found, mark))
        return {};
    return without_separators(name.substr(static_cast<std::size_t>(found.position())));
}

std::string some_of(const std::vector<std::string>& names) {
    return printable_line(join_some(names, 6));
}

void add_tags(const std::vector<std::string>& more, std::vector<std::string>& tags) {
    constexpr std::size_t most = 32;
    for (const std::string& tag : more) {
        if (tags.size() < most && !tag.empty() &&
            std::ranges::count(tags, name_key(tag), name_key) == 0)
            tags.push_back(tag);
    }
}

std::map<std::string, std::string> completions(
    const std::map<std::string, std::set<std::string>>& makers_of) {
    constexpr std::size_t shortest_cut = 16;  // Less could begin another prompt by chance.
    constexpr int most_lengths = 8;
    std::map<std::string, std::string> whole;
    for (auto start = makers_of.begin(); start != makers_of.end(); ++start) {
        if (start->first.size() < shortest_cut) continue;
        auto longest = start;
        bool one_prompt = true;
        int lengths = 0;
        for (auto next = std::next(start);
             one_prompt && next != makers_of.end() && next->first.starts_with(start->first);
             longest = next++) {
            one_prompt =
                ++lengths <= most_lengths && next->first.starts_with(longest->first) &&
                std::ranges::none_of(next->second, [&](const std::string& maker) {
                    return longest->second.contains(maker) || start->second.contains(maker);
                });
        }
        if (one_prompt && longest != start) whole.emplace(start->first, longest->first);
    }
    return whole;
}

}  // namespace clipjury::scan
