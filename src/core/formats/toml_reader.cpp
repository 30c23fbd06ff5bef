#include "core/formats/toml_reader.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <sstream>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

bool same_key(std::string_view a, std::string_view b) {
    return std::ranges::equal(
        a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

// toml++ quotes the start of a value that it cannot read, and that may be a name.
std::string explain(std::string_view description) {
    for (const char* kind : {"boolean", "floating-point", "integer", "value:"}) {
        if (description.starts_with(fmt::format("Error while parsing {}", kind)) ||
            description.starts_with(fmt::format("Error while parsing decimal {}", kind))) {
            return "the value cannot be read. Text needs straight quotes around it, a number has "
                   "a decimal point and no unit, and true and false are in lower case.";
        }
    }
    const bool backslash = description.contains("escape sequence");
    return fmt::format("{}.{}", description,
                       backslash ? " Write a path with / between its folders." : "");
}

// The length of the comment or the string that `text` starts with; 1 for anything else.
std::size_t lexeme_length(std::string_view text) {
    const char first = text.front();
    if (first == '#') return std::min(text.find('\n'), text.size());
    if (first != '"' && first != '\'') return 1;
    const std::string quotes(text.starts_with(std::string(3, first)) ? 3 : 1, first);
    std::size_t at = quotes.size();
    while (at < text.size() && !text.substr(at).starts_with(quotes)) {
        at += first == '"' && text[at] == '\\' ? 2 : 1;
    }
    // A multi-line string may end with quotes of its own.
    return std::min(text.find_first_not_of(first, at), text.size());
}

// toml++ bounds the nesting of brackets. It does not bound that of dotted keys, which overflows
// the stack, nor the number of values, each of which takes a hundred times its bytes.
void refuse_oversized(std::string_view text, const std::string& label) {
    constexpr int max_key_parts = 16;
    constexpr int max_values = 2'000'000;
    int key_parts = 1;
    int values = 0;
    for (std::size_t at = 0; at < text.size(); at += lexeme_length(text.substr(at))) {
        const auto refuse = [&](std::string_view what, int limit) {
            fail("{}, line {}: {} than the limit of {}.", label,
                 std::ranges::count(text.substr(0, at), '\n') + 1, what, limit);
        };
        const char c = text[at];
        const bool starts_value = c == '=' || c == ',' || c == '[';
        if (starts_value || c == '\n') key_parts = 1;
        if (c == '.' && ++key_parts > max_key_parts) refuse("a key has more parts", max_key_parts);
        if (starts_value && ++values > max_values) refuse("the file has more values", max_values);
    }
}

}  // namespace

struct TomlDocument {
    toml::table root;
    std::string label;
};

struct TomlTable::Place {
    std::shared_ptr<const TomlDocument> document;
    const toml::table* table;

    [[nodiscard]] const toml::node* find(std::string_view key) const {
        for (const auto& [name, node] : *table) {
            if (same_key(name.str(), key)) return &node;
        }
        return nullptr;
    }
};

TomlTable TomlTable::parse(std::string_view text, std::string label) {
    if (trim(text).empty()) fail("{} is empty. Put a good copy in its place.", label);
    refuse_oversized(text, label);
    try {
        const auto document = std::make_shared<TomlDocument>(toml::parse(text), label);
        return TomlTable(std::make_shared<Place>(document, &document->root));
    } catch (const toml::parse_error& error) {
        fail("{}, line {}: {}", label, error.source().begin.line, explain(error.description()));
    }
}

void TomlTable::allow_only(std::initializer_list<std::string_view> keys) const {
    for (const auto& [name, node] : *place_->table) {
        const std::string_view key = name.str();
        if (std::ranges::none_of(keys, [&](auto known) { return same_key(known, key); })) {
            refuse(key,
                   fmt::format("is not a known key. The keys here are: {}", fmt::join(keys, ", ")));
        }
        if (place_->find(key) != &node) refuse(key, "is given twice. Remove one");
    }
}

void TomlTable::require_format(int newest) const {
    if (integer("format", 1, 1'000'000).value_or(1) > newest) {
        refuse("format", "is newer than this clipjury reads. Install a newer clipjury");
    }
}

std::optional<std::string> TomlTable::text(std::string_view key) const {
    const toml::node* node = place_->find(key);
    if (node == nullptr) return std::nullopt;
    if (const auto* whole = node->as_integer()) return std::to_string(whole->get());
    if (!node->is_string()) refuse(key, "must be text in quotes");
    return node->as_string()->get();
}

std::string TomlTable::required_text(std::string_view key) const {
    std::string value = text(key).value_or("");
    if (trim(value).empty()) refuse(key, "is missing or empty");
    return value;
}

std::optional<double> TomlTable::number(std::string_view key, double low, double high) const {
    const toml::node* node = place_->find(key);
    if (node == nullptr) return std::nullopt;
    const auto value =
        node->is_string() ? parse_number(node->as_string()->get()) : node->value<double>();
    if (!value || std::isnan(*value) || *value < low || *value > high) {
        refuse(key, fmt::format("must be a number from {} to {}", low, high));
    }
    return value;
}

std::optional<int> TomlTable::integer(std::string_view key, int low, int high) const {
    const auto value = number(key, low, high);
    if (!value) return std::nullopt;
    if (*value != std::floor(*value)) refuse(key, "must be a whole number");
    return static_cast<int>(*value);
}

std::optional<bool> TomlTable::flag(std::string_view key) const {
    const toml::node* node = place_->find(key);
    if (node == nullptr) return std::nullopt;
    if (!node->is_boolean()) refuse(key, "must be true or false, without quotes");
    return node->as_boolean()->get();
}

std::optional<std::size_t> TomlTable::choice(
    std::string_view key, std::initializer_list<std::string_view> choices) const {
    const auto value = text(key);
    if (!value) return std::nullopt;
    const auto* found = std::ranges::find(choices, fold(*value));
    if (found == choices.end()) {
        refuse(key, fmt::format("must be one of: {}", fmt::join(choices, ", ")));
    }
    return static_cast<std::size_t>(found - choices.begin());
}

std::vector<std::string> TomlTable::texts(std::string_view key) const {
    const toml::node* node = place_->find(key);
    if (node == nullptr) return {};
    if (!node->is_array()) refuse(key, "must be a list in square brackets");
    std::vector<std::string> values;
    for (const toml::node& item : *node->as_array()) {
        if (item.is_integer()) {
            values.push_back(std::to_string(item.as_integer()->get()));
            continue;
        }
        if (!item.is_string()) refuse(key, "must hold only text in quotes");
        values.push_back(item.as_string()->get());
    }
    return values;
}

std::map<std::string, std::string> TomlTable::texts_by_key(std::string_view key) const {
    const toml::node* node = place_->find(key);
    if (node == nullptr) return {};
    if (!node->is_table()) refuse(key, "must be written as { name = value, name = value }");
    std::map<std::string, std::string> values;
    for (const auto& [name, item] : *node->as_table()) {
        if (!item.is_string() && !item.is_number()) refuse(key, "must hold only numbers and text");
        values.emplace(name.str(), item.is_string()    ? item.as_string()->get()
                                   : item.is_integer() ? std::to_string(item.as_integer()->get())
                                                       : fmt::to_string(item.value_or(0.0)));
    }
    return values;
}

std::optional<TomlTable> TomlTable::table(std::string_view key) const {
    const toml::node* node = place_->find(key);
    if (node == nullptr) return std::nullopt;
    if (!node->is_table()) refuse(key, fmt::format("must be a section, written [{}]", key));
    return TomlTable(std::make_shared<Place>(place_->document, node->as_table()));
}

std::vector<TomlTable> TomlTable::tables(std::string_view key) const {
    const toml::node* node = place_->find(key);
    if (node == nullptr) return {};
    if (!node->is_array_of_tables()) refuse(key, fmt::format("must be written [[{}]]", key));
    std::vector<TomlTable> values;
    for (const toml::node& item : *node->as_array()) {
        values.push_back(TomlTable(std::make_shared<Place>(place_->document, item.as_table())));
    }
    return values;
}

std::size_t TomlTable::line(std::string_view key) const {
    const toml::node* node = place_->find(key);
    return std::max<std::size_t>(1, (node != nullptr ? node : place_->table)->source().begin.line);
}

void TomlTable::refuse(std::string_view key, std::string_view reason) const {
    fail("{}, line {}: `{}` {}.", place_->document->label, line(key), key, reason);
}

std::string toml_quote(std::string_view text) {
    // Nearly all text is plain, and a stream for each would take a fifth of a large study's saving.
    const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(text, plain)) return fmt::format("\"{}\"", text);
    std::ostringstream out;
    const toml::value<std::string> value{to_utf8(to_code_points(text))};
    out << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    return out.str();
}

}  // namespace clipjury
