// Changes values in a TOML file that a person wrote, and leaves every other byte as it is.
// Some layouts, such as inline tables, cannot be edited by the line, so a caller must parse the
// result before trusting it.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clipjury {

struct TomlField {
    std::string_view key;
    std::optional<std::string> value;  // As TOML. Without one, the key is left out.
};

// One table's keys, in the order that they are written.
using TomlFields = std::vector<TomlField>;

// A "key = value" line for each field that has a value.
std::string toml_lines(const TomlFields& fields);
std::string toml_list(const std::vector<std::string>& texts);

// The top level if it has no name; else [name], or the [[name]] at `index`.
struct TomlSection {
    std::string_view name;
    std::size_t index = 0;
};

class TomlEdit {
public:
    // Throws Error if the text is not TOML.
    explicit TomlEdit(std::string text);
    ~TomlEdit();

    // Writes the fields that differ. A section that is not there is added as [name].
    void change(TomlSection section, const TomlFields& before, const TomlFields& after);
    // The comments above it stay.
    void remove(TomlSection section);
    void append(std::string_view lines);

    [[nodiscard]] std::string text() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace clipjury
