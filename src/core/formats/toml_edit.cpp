#include "core/formats/toml_edit.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/formats/toml_reader.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

struct Splice {
    std::size_t from = 0;
    std::size_t to = 0;
    std::string text;
};

// Keys match in any letter case, as they do for TomlTable.
const toml::node* node_named(const toml::table& table, std::string_view key) {
    for (const auto& [name, node] : table) {
        if (fold(name.str()) == key) return &node;
    }
    return nullptr;
}

}  // namespace

struct TomlEdit::State {
    std::string text;
    std::string line_end;
    toml::table root;
    std::vector<std::size_t> line_starts{0};
    std::vector<Splice> splices;
    std::string tail;

    // Lines and columns count from 1, and a column is a code point.
    [[nodiscard]] std::size_t start_of(std::size_t line) const {
        return line - 1 < line_starts.size() ? line_starts[line - 1] : text.size();
    }
    [[nodiscard]] std::size_t offset_of(toml::source_position place) const {
        std::size_t at = start_of(place.line);
        for (std::size_t column = 1; column < place.column && at < text.size(); ++column) {
            ++at;
            while (at < text.size() && (text[at] & 0xC0) == 0x80) ++at;
        }
        return at;
    }

    [[nodiscard]] const toml::table* find(TomlSection section) const {
        const toml::node* node = section.name.empty() ? &root : node_named(root, section.name);
        if (node != nullptr && node->is_array()) node = node->as_array()->get(section.index);
        return node != nullptr ? node->as_table() : nullptr;
    }

    // The start of the line after the table's last value.
    [[nodiscard]] std::size_t end_of(const toml::table& table) const {
        std::size_t line = &table == &root ? 0 : table.source().begin.line;
        for (const auto& [name, node] : table) {
            if (!node.is_table() && !node.is_array_of_tables())
                line = std::max<std::size_t>(line, node.source().end.line);
        }
        return start_of(line + 1);
    }

    void set(const toml::table& table, const TomlField& field) {
        const toml::node* node = node_named(table, field.key);
        if (node == nullptr) {
            splices.push_back({end_of(table), end_of(table), toml_lines({field})});
            return;
        }
        const toml::source_region& place = node->source();
        const std::size_t end = offset_of(place.end);
        if (field.value) {
            splices.push_back({offset_of(place.begin), end, *field.value});
            return;
        }
        // A comment after the value stays, on a line of its own.
        const std::size_t stop = text.find_first_of("#\n", end);
        splices.push_back({start_of(place.begin.line), text[stop] == '#' ? stop : stop + 1});
    }
};

std::string toml_lines(const TomlFields& fields) {
    std::string lines;
    for (const auto& [key, value] : fields) {
        if (value) lines += fmt::format("{} = {}\n", key, *value);
    }
    return lines;
}

std::string toml_list(const std::vector<std::string>& texts) {
    constexpr std::size_t longest_line = 80;
    std::vector<std::string> quoted(texts.size());
    std::ranges::transform(texts, quoted.begin(), toml_quote);
    std::string line = fmt::format("[{}]", fmt::join(quoted, ", "));
    return line.size() <= longest_line ? line
                                       : fmt::format("[\n  {},\n]", fmt::join(quoted, ",\n  "));
}

TomlEdit::TomlEdit(std::string text) : state_(std::make_unique<State>()) {
    state_->line_end = text.contains("\r\n") ? "\r\n" : "\n";
    if (!text.ends_with('\n')) text += state_->line_end;
    try {
        state_->root = toml::parse(text);
    } catch (const toml::parse_error& error) {
        fail("Line {} is not TOML. Correct it in an editor.", error.source().begin.line);
    }
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\n') state_->line_starts.push_back(at + 1);
    }
    state_->text = std::move(text);
}

TomlEdit::~TomlEdit() = default;

void TomlEdit::change(TomlSection section, const TomlFields& before, const TomlFields& after) {
    TomlFields changed;
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (before.at(i).value != after[i].value) changed.push_back(after[i]);
    }
    if (changed.empty()) return;
    const toml::table* table = state_->find(section);
    if (table == nullptr)
        return append(fmt::format("\n[{}]\n{}", section.name, toml_lines(changed)));
    for (const TomlField& field : changed) state_->set(*table, field);
}

void TomlEdit::remove(TomlSection section) {
    const toml::table* table = state_->find(section);
    if (table == nullptr) return;
    std::size_t from = state_->start_of(table->source().begin.line);
    if (std::string_view(state_->text).substr(0, from).ends_with("\n" + state_->line_end))
        from -= state_->line_end.size();
    state_->splices.push_back({from, state_->end_of(*table)});
}

void TomlEdit::append(std::string_view lines) { state_->tail += lines; }

std::string TomlEdit::text() const {
    std::vector<Splice> splices = state_->splices;
    splices.push_back({state_->text.size(), state_->text.size(), state_->tail});
    std::ranges::stable_sort(splices, {},
                             [](const Splice& one) { return std::pair(one.from, one.to); });
    std::string result;
    std::size_t copied = 0;
    for (const Splice& splice : splices) {
        if (splice.from > copied) result.append(state_->text, copied, splice.from - copied);
        copied = std::max(copied, splice.to);
        for (const char c : splice.text) result += c == '\n' ? state_->line_end : std::string(1, c);
    }
    return result;
}

}  // namespace clipjury
