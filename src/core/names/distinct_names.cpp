#include "core/names/distinct_names.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace clipjury {
namespace {

// Where the words start, the first included. A number that follows letters is a word too.
std::vector<std::size_t> word_starts(std::string_view name) {
    const auto is_mark = [](char c) { return std::string_view("_- /=+").contains(c); };
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    std::vector<std::size_t> starts{0};
    for (std::size_t at = 1; at < name.size(); ++at) {
        const bool number = is_letter(name[at - 1]) && name[at] >= '0' && name[at] <= '9';
        if (number || (is_mark(name[at - 1]) && !is_mark(name[at]))) starts.push_back(at);
    }
    return starts;
}

}  // namespace

std::string DistinctNames::shortened(std::string_view name,
                                     const std::function<bool(std::string_view)>& fits) const {
    if (fits(name)) return std::string(name);
    const std::vector<std::size_t> starts = word_starts(name);
    std::vector<std::size_t> in_common;  // With each other name that starts with the same word.
    for (const std::string& other : names_) {
        const auto same =
            static_cast<std::size_t>(std::ranges::mismatch(name, other).in1 - name.begin());
        if (other != name && starts.size() > 1 && same >= starts[1]) in_common.push_back(same);
    }
    if (in_common.empty()) return std::string(name);
    const std::size_t shared = std::ranges::min(in_common);
    std::string text(name);
    for (const std::size_t start : starts) {
        const auto ends_so = [&](const std::string& other) {
            return other != name && other.ends_with(name.substr(start));
        };
        if (start == 0 || start > shared || fits(text) || std::ranges::any_of(names_, ends_so))
            continue;
        text = "…" + std::string(name.substr(start));
    }
    // What is left may still differ only at its end, as "…cfg3_step_1500" does.
    const std::string_view rest = std::string_view(text).substr(text.starts_with("…") ? 3 : 0);
    const std::vector<std::size_t> later = word_starts(rest);
    const auto ends_alike = [&](const std::string& other) {
        return other.ends_with(rest.substr(later.back()));
    };
    if (fits(text) || later.size() < 2 || std::ranges::all_of(names_, ends_alike)) return text;
    const std::string ending = "…" + std::string(rest.substr(later.back()));
    std::u32string front = to_code_points(rest.substr(0, later.back()));
    while (front.size() > 1 && !fits(to_utf8(front) + ending)) front.pop_back();
    return to_utf8(front) + ending;
}

}  // namespace clipjury
