// Typed access to a TOML file that a person wrote. Every error gives the file and the line.
// No error quotes a value, because a value may be a model's name and the reader may be blind.
#pragma once

#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clipjury {

class TomlTable {
public:
    // `label` stands for the file in messages.
    static TomlTable parse(std::string_view text, std::string label);

    // Refuses any other key: a misspelt one would otherwise be ignored in silence.
    void allow_only(std::initializer_list<std::string_view> keys) const;
    // Refuses a `format` above `newest`.
    void require_format(int newest) const;

    // Keys match in any letter case. A whole number counts as text, and "3" as a number.
    [[nodiscard]] std::optional<std::string> text(std::string_view key) const;
    [[nodiscard]] std::string required_text(std::string_view key) const;
    [[nodiscard]] std::optional<double> number(std::string_view key, double low, double high) const;
    [[nodiscard]] std::optional<int> integer(std::string_view key, int low, int high) const;
    [[nodiscard]] std::optional<bool> flag(std::string_view key) const;
    // The position of the value among `choices`.
    [[nodiscard]] std::optional<std::size_t> choice(
        std::string_view key, std::initializer_list<std::string_view> choices) const;
    [[nodiscard]] std::vector<std::string> texts(std::string_view key) const;
    // A table whose keys are the author's own. Its numbers come as text.
    [[nodiscard]] std::map<std::string, std::string> texts_by_key(std::string_view key) const;
    [[nodiscard]] std::optional<TomlTable> table(std::string_view key) const;
    [[nodiscard]] std::vector<TomlTable> tables(std::string_view key) const;

    // The line of the key, or of the table's header if it has no such key. Lines count from 1.
    [[nodiscard]] std::size_t line(std::string_view key = {}) const;
    [[noreturn]] void refuse(std::string_view key, std::string_view reason) const;

private:
    struct Place;
    explicit TomlTable(std::shared_ptr<const Place> place) : place_(std::move(place)) {}
    std::shared_ptr<const Place> place_;
};

// The text as a TOML string, with its quotes.
std::string toml_quote(std::string_view text);

}  // namespace clipjury
