#include "scan/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "core/text.hpp"

namespace clipjury::scan {
namespace {

constexpr std::string_view word_marks = "_- =()";

// Only a hint as to which field is the model: a name that is not here loses nothing else.
constexpr std::string_view model_families =
    "veo sora kling wan ltx ltxv hunyuan hunyuanvideo hailuo minimax seedance pika luma "
    "cogvideo cogvideox vidu pixverse ovi svd animatediff skyreels opensora videocrafter "
    "modelscope lavie framepack kandinsky haiper moonvalley stepvideo longcat magi dreamina grok";
// A prompt could be called any of these.
constexpr std::string_view everyday_model_families = "runway mochi gen ray cosmos firefly hy";

SeedCut cut_out(std::string_view part, std::string_view first_word, std::string_view number) {
    std::string_view before = part.substr(0, offset_in(part, first_word));
    std::string_view after = part.substr(offset_in(part, number) + number.size());
    if (before.ends_with('(') && after.starts_with(')')) {
        before.remove_suffix(1);
        after.remove_prefix(1);
    }
    return {without_separators(before), number, without_separators(after)};
}

std::string_view leading_letters(std::string_view word) {
    return word.substr(0, word.find_first_of(digits));
}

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
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
    return text.substr(0, text.find_last_not_of(separators) + 1);
}

std::string_view last_part(std::string_view name) { return name.substr(name.rfind('/') + 1); }

std::string_view folder_part(std::string_view name) {
    return name.substr(0, name.contains('/') ? name.rfind('/') : 0);
}

std::string name_key(std::string_view name) {
    const std::string folded = fold(name);
    std::string key;
    for (const std::string_view word : split(folded, separators)) key.append(word) += ' ';
    return key;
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
    if (!word.empty() && !listed("p prompt shot scene video output", word)) return std::nullopt;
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

std::string some_of(std::vector<std::string> names) {
    constexpr std::size_t most = 6;
    if (const std::size_t all = names.size(); all > most) {
        names.resize(most - 1);
        names.push_back(fmt::format("{} more", all - names.size()));
    }
    return printable_line(join_words(names));
}

void add_tags(const std::vector<std::string>& more, std::vector<std::string>& tags) {
    constexpr std::size_t most = 32;
    for (const std::string& tag : more) {
        if (tags.size() < most && !tag.empty() &&
            std::ranges::count(tags, name_key(tag), name_key) == 0)
            tags.push_back(tag);
    }
}

std::optional<SeedCut> named_seed(std::string_view part) {
    const std::vector<std::string_view> words = split(part, word_marks);
    std::optional<SeedCut> seed;
    std::optional<SeedCut> counter;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view letters = leading_letters(words[i]);
        const bool joined = letters.size() < words[i].size();
        if (!joined && i + 1 == words.size()) break;
        const std::string_view number = joined ? words[i].substr(letters.size()) : words[i + 1];
        if (!is_number(number)) continue;
        const std::string label = fold(letters);
        if (label == "seed") seed = cut_out(part, words[i], number);
        // "morning_run_1" is a prompt and a seed, so most words count only when joined. "s01" at
        // the front is a scene.
        if (listed(joined ? "sample take run" : "sample", label) ||
            (joined && label == "s" && i > 0 && i + 1 == words.size())) {
            counter = cut_out(part, words[i], number);
        }
    }
    return seed ? seed : counter;
}

std::optional<SeedCut> bare_seed(std::string_view part, SeedPlace place) {
    const std::vector<std::string_view> words = split(part, word_marks);
    std::optional<SeedCut> best;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const bool first = i == 0;
        const bool last = i + 1 == words.size();
        const bool there = place == SeedPlace::last    ? last
                           : place == SeedPlace::first ? first
                                                       : !first && !last;
        if (!there || !is_number(words[i])) continue;
        if (i == 1 && listed("prompt shot scene model", fold(words[0]))) continue;
        // Of several, the longest: the others are likely to be versions.
        if (!best || words[i].size() >= best->seed.size()) best = cut_out(part, words[i], words[i]);
    }
    return best;
}

std::optional<SeedCut> final_seed(std::string_view part) {
    const std::optional<SeedCut> named = named_seed(part);
    return named ? named : bare_seed(part, SeedPlace::last);
}

std::string_view without_seed(std::string_view name) {
    const std::optional<SeedCut> cut = final_seed(last_part(name));
    return cut ? cut->before : last_part(name);
}

std::string_view counter_in(std::string_view name) {
    const std::optional<SeedCut> cut = bare_seed(last_part(name), SeedPlace::last);
    return cut && cut->seed.size() == 5 && !cut->before.empty() ? cut->seed : std::string_view();
}

double names_a_model_family(std::string_view name) {
    const std::string folded = fold(name);
    const bool numbered = folded.find_first_of(digits) != std::string::npos;
    double likeness = 0;
    for (const std::string_view word : split(folded, "_- .")) {
        const std::string_view letters = leading_letters(word);
        // "modelA" is a model, but "fashion_model" is a prompt.
        if (letters.starts_with("model") && letters.size() <= 6) {
            if (word.data() == folded.data()) return 1;
        } else if (listed(model_families, letters)) {
            return 1;
        } else if (listed(everyday_model_families, letters)) {
            likeness = numbered ? 1 : 0.5;
        }
    }
    return likeness;
}

bool is_variant_word(std::string_view word) {
    const std::string folded = fold(word);
    const std::string_view letters = leading_letters(folded);
    return (letters.size() < folded.size() && (letters.empty() || letters == "v")) ||
           listed("t2v i2v ti2v fast pro turbo lite mini master standard distilled dev", folded);
}

}  // namespace clipjury::scan
