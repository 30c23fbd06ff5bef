#include "core/text.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <locale>
#include <memory>
#include <sstream>

namespace clipjury {
namespace {

constexpr char32_t replacement = U'\uFFFD';

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string mapped(std::string_view text, int options) {
    const std::string valid = to_utf8(to_code_points(text));
    utf8proc_uint8_t* result = nullptr;
    const auto length = utf8proc_map(bytes_of(valid), std::ssize(valid), &result,
                                     static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(result, &std::free);
    if (length < 0) throw std::bad_alloc();
    return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(length)};
}

bool steers_a_terminal(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x202A && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

// Takes the run of digits off the front of `text`, and gives it without leading zeros.
std::string_view take_digits(std::string_view& text) {
    std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return digits;
}

}  // namespace

std::string_view trim(std::string_view text) {
    constexpr std::string_view blank = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blank), text.size()));
    return text.substr(0, text.find_last_not_of(blank) + 1);
}

std::string fold(std::string_view text) {
    std::string key(trim(text));
    for (char& c : key) {
        // Nearly every name is ASCII, and a large study folds millions.
        if ((c & 0x80) != 0) {
            return mapped(key, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
        }
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    }
    return key;
}

std::string compose(std::string_view text) { return mapped(text, UTF8PROC_COMPOSE); }

std::u32string to_code_points(std::string_view text) {
    std::u32string codes;
    while (!text.empty()) {
        utf8proc_int32_t code = 0;
        const auto length = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
        codes.push_back(length > 0 ? static_cast<char32_t>(code) : replacement);
        text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
    }
    return codes;
}

std::string to_utf8(std::u32string_view text) {
    std::string bytes;
    for (const char32_t code : text) {
        std::array<utf8proc_uint8_t, 4> unit{};
        const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), unit.data());
        bytes.append(unit.begin(), unit.begin() + length);
    }
    return bytes;
}

std::string printable(std::string_view text) {
    std::u32string codes = to_code_points(text);
    std::erase(codes, U'\r');
    std::ranges::replace(codes, U'\t', U' ');
    std::ranges::replace_if(
        codes, [](char32_t code) { return code != U'\n' && steers_a_terminal(code); }, replacement);
    return to_utf8(codes);
}

std::string printable_line(std::string_view text) {
    std::string line = printable(text);
    std::ranges::replace(line, '\n', ' ');
    return line;
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    for (const char32_t code : to_code_points(text)) {
        width += static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)));
    }
    return width;
}

// By a stream, because Apple's from_chars reads a double only from macOS 26 on.
std::optional<double> parse_number(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') || text.find_first_not_of("0123456789.eE+-") != text.npos)
        return std::nullopt;
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double value = 0;
    if (!(stream >> value) || !stream.eof()) return std::nullopt;
    return value;
}

std::string join_words(std::span<const std::string> words) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) text += i + 1 == words.size() ? " and " : ", ";
        text += words[i];
    }
    return text;
}

std::string join_some(std::span<const std::string> words, std::size_t longest) {
    if (words.size() <= longest) return join_words(words);
    const auto named = words.first(longest - 1);
    std::vector<std::string> some(named.begin(), named.end());
    some.push_back(fmt::format("{} more", words.size() - some.size()));
    return join_words(some);
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool natural_less(std::string_view a, std::string_view b) {
    const bool tie_break = a < b;
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    while (!a.empty() && !b.empty()) {
        if (is_digit(a.front()) && is_digit(b.front())) {
            const std::string_view x = take_digits(a);
            const std::string_view y = take_digits(b);
            if (x != y) return std::pair(x.size(), x) < std::pair(y.size(), y);
        } else if (a.front() != b.front()) {
            return a < b;
        } else {
            a.remove_prefix(1);
            b.remove_prefix(1);
        }
    }
    return a.empty() && b.empty() ? tie_break : a.empty();
}

}  // namespace clipjury
