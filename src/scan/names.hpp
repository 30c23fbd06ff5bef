// The parts of a file's name: folders, words and numbers. Every view points into the name given.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace clipjury::scan {

inline constexpr std::string_view digits = "0123456789";
// A full stop is not one, so that "Wan2.2" and "kling-2.1" end in no number.
inline constexpr std::string_view separators = "_- ";
// What ends a word.
inline constexpr std::string_view word_marks = "_- =(),/";

// Whether `word` is among the space-separated words of `list`.
bool listed(std::string_view list, std::string_view word);
bool is_number(std::string_view text);

// Where `inner`, which is a view into `outer`, starts in it.
inline std::size_t offset_in(std::string_view outer, std::string_view inner) {
    return static_cast<std::size_t>(inner.data() - outer.data());
}

// From the start of `first` to the end of `last`, which are views into one text.
inline std::string_view spanning(std::string_view first, std::string_view last) {
    return {std::to_address(first.begin()), std::to_address(last.end())};
}

// From the end of `first` to the start of `last`, likewise.
inline std::string_view lying_between(std::string_view first, std::string_view last) {
    return {std::to_address(first.end()), std::to_address(last.begin())};
}

// The pieces between any of `marks`, less the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view marks);
// Less those at its ends.
std::string_view without_separators(std::string_view text);
std::string_view last_part(std::string_view name);
std::string_view folder_part(std::string_view name);

// Equal for spellings that differ only in case, in how accents are encoded, or in separators.
std::string name_key(std::string_view name);
// The same, and for "7" and "007".
std::string value_key(std::string_view value);

// Generators name a file after the start of its prompt, and each drops different punctuation.
std::string letters_and_digits(std::string_view text);

// The number that a name such as "3", "003" or "prompt_3" stands for.
std::optional<std::size_t> prompt_number(std::string_view name);

// A date, with its time of day if it has one, that stands as words of its own. Else empty.
std::string_view time_stamp_in(std::string_view part);

// The " (1)", " copy 2" or " - Copy" that a browser or a file manager ends a copy's name with, less
// the space before it. Else empty.
std::string_view copy_mark_in(std::string_view name);

// For a sentence: "a, b and c", or "a, b, c and 9 more".
std::string some_of(const std::vector<std::string>& names);

// Those that `tags` lacks, in any spelling.
void add_tags(const std::vector<std::string>& more, std::vector<std::string>& tags);

// For each of `makers_of` that is the start of just one longer key which none of its makers has,
// that longer key. Generators cut a prompt at different lengths to name a file.
std::map<std::string, std::string> completions(
    const std::map<std::string, std::set<std::string>>& makers_of);

}  // namespace clipjury::scan
