// Small operations on UTF-8 text.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace clipjury {

std::string_view trim(std::string_view text);

// A key under which spellings that differ only in case or in how accents are encoded are equal.
std::string fold(std::string_view text);

// Accents joined to their letters (NFC), as a font draws them.
std::string compose(std::string_view text);

// Bytes that are not UTF-8 become U+FFFD.
std::u32string to_code_points(std::string_view text);
std::string to_utf8(std::u32string_view text);

// Safe on a terminal: control and direction codes become U+FFFD. Line feeds stay.
std::string printable(std::string_view text);

// The same, on one line: line breaks and tabs become spaces.
std::string printable_line(std::string_view text);

// How many terminal columns the text takes.
std::size_t display_width(std::string_view text);

// The whole text as a finite number with a decimal point, or nothing.
std::optional<double> parse_number(std::string_view text);

// "a", "a and b", "a, b and c".
std::string join_words(std::span<const std::string> words);

// Like join_words, but a long list ends in "and 12 more".
std::string join_some(std::span<const std::string> words, std::size_t longest = 12);

// "1 clip", "2 clips".
std::string counted(std::size_t count, std::string_view noun);

// Orders runs of digits by value, so that "frame_9" comes before "frame_10".
bool natural_less(std::string_view a, std::string_view b);

}  // namespace clipjury
