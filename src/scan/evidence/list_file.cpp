#include "scan/evidence/list_file.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "core/error.hpp"
#include "core/formats/csv.hpp"
#include "core/text.hpp"
#include "scan/evidence/bounded_json.hpp"
#include "scan/files/listing.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

// What benchmarks call each field, as a column or a key, the likeliest first.
constexpr std::string_view text_fields =
    "prompt_en prompt_text text_prompt positive_prompt prompt text caption description "
    "instruction sentence en";
constexpr std::string_view id_fields = "prompt_id id idx index uid key video_id no number name";
constexpr std::string_view tag_fields =
    "tags tag category categories main_category sub_category subcategory dimension dimensions "
    "concept class";
constexpr std::string_view image_fields =
    "image image_name image_path img img_path input_image reference reference_image first_frame";
constexpr std::string_view file_fields =
    "file filename file_name path video videos video_name video_path videopath video_list";

// A row or an object: the texts that it has under a field's name.
using Record = std::function<std::vector<std::string>(std::string_view field)>;

std::vector<std::string> all_under(const Record& record, std::string_view fields) {
    std::vector<std::string> values;
    for (const std::string_view field : split(fields, " ")) {
        for (std::string& value : record(field)) {
            if (!value.empty()) values.push_back(std::move(value));
        }
    }
    return values;
}

std::string first_under(const Record& record, std::string_view fields) {
    const std::vector<std::string> values = all_under(record, fields);
    return values.empty() ? "" : values.front();
}

std::string extension_of(const std::string& file) {
    const std::size_t dot = file.rfind('.');
    return dot == std::string::npos || dot == 0 ? "" : fold(file.substr(dot));
}

// A name is that of a clip, of an image, or of the prompt itself.
void take_name(const std::string& name, ListEntry& entry) {
    if (is_clip_extension(extension_of(name))) {
        entry.clips.push_back(name);
    } else if (is_image_extension(extension_of(name))) {
        if (entry.image.empty()) entry.image = name;
    } else if (entry.id.empty()) {
        // A data frame writes 3 as 3.0 once the column has an empty cell.
        const std::string whole = name.ends_with(".0") ? name.substr(0, name.size() - 2) : "";
        entry.id = is_number(whole) ? whole : name;
    }
}

// Of a record's own names for its fields, those such as "video_prompt" that may hold the text.
std::string other_text_fields(const std::vector<std::string>& names) {
    std::string found;
    for (const std::string& name : names) {
        const std::vector<std::string_view> words = split(name, separators);
        const auto has = [&](std::string_view list) {
            return std::ranges::any_of(words, [&](auto word) { return listed(list, word); });
        };
        if (has("prompt prompts caption text description desc") &&
            !has("negative neg id idx index number no type category file path image audio"))
            found += " " + fmt::format("{}", fmt::join(words, "_"));
    }
    return found;
}

ListEntry entry_from(const Record& record, const std::string& other_texts) {
    ListEntry entry{.text = first_under(record, std::string(text_fields) + other_texts),
                    .image = first_under(record, image_fields),
                    .model = first_under(record, "model")};
    // Beside a "text", a short "prompt" is the id, as in a spreadsheet of clips.
    const std::string long_text = first_under(record, "text");
    if (!long_text.empty() && long_text != entry.text && !is_sentence(entry.text))
        entry.id = std::exchange(entry.text, long_text);
    std::erase(entry.text, '\r');
    for (const std::string_view fields : {id_fields, file_fields}) {
        for (const std::string& name : all_under(record, fields)) take_name(name, entry);
    }
    for (const std::string& cell : all_under(record, tag_fields)) {
        // Python writes a list into a cell as ['a', 'b'].
        for (const std::string_view tag : split(cell, ",;|[]'\"")) {
            if (!trim(tag).empty()) entry.tags.emplace_back(trim(tag));
        }
    }
    return entry;
}

// "tea: text", "3|text" or "3. text". Nothing for a line with no id.
std::optional<ListEntry> labelled_line(std::string_view line) {
    std::size_t mark = line.find_first_not_of(digits);
    const std::string_view rest = line.substr(std::min(mark, line.size()));
    if (mark == 0 || !(rest.starts_with(". ") || rest.starts_with(") ")))
        mark = line.find_first_of(":=|\t");
    if (mark == std::string_view::npos) return std::nullopt;
    const std::string id(trim(line.substr(0, mark)));
    if (id.empty() || id.contains(' ')) return std::nullopt;
    ListEntry entry{.text = std::string(trim(line.substr(mark + 1)))};
    take_name(id, entry);
    return entry;
}

std::vector<std::string_view> lines_within_limit(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty() && lines.size() <= max_list_entries) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
        const std::string_view line = trim(text.substr(0, end + 1));
        if (!line.empty() && !line.starts_with('#')) lines.push_back(line);
        text.remove_prefix(end + 1);
    }
    return lines;
}

// Trainers end a line in options for that sample, such as "--w 640 --d 1".
std::string_view without_options(std::string_view line) {
    for (std::size_t at = 0; (at = line.find(" --", at)) != std::string_view::npos; ++at) {
        const char next = at + 3 < line.size() ? line[at + 3] : ' ';
        if (next >= 'a' && next <= 'z') return trim(line.substr(0, at));
    }
    return line;
}

std::vector<ListEntry> text_entries(std::string_view text) {
    std::vector<ListEntry> plain;
    std::vector<ListEntry> labelled;
    std::map<std::string, std::string_view> lines_by_id;
    for (const std::string_view whole : lines_within_limit(text)) {
        const std::string_view line = without_options(whole);
        plain.push_back({.text = std::string(line)});
        std::optional<ListEntry> entry = labelled_line(line);
        if (entry &&
            (entry->id.empty() || lines_by_id.emplace(fold(entry->id), line).first->second == line))
            labelled.push_back(std::move(*entry));
    }
    return labelled.size() == plain.size() ? labelled : plain;
}

// A heading may have spaces where a key has underscores.
std::string spaced(std::string_view field) {
    std::string heading(field);
    std::ranges::replace(heading, '_', ' ');
    return heading;
}

std::vector<ListEntry> table_entries(std::string_view text, const std::string& label) {
    std::set<std::string> headings{"model"};
    const std::string other_texts = other_text_fields(likely_csv_headings(text));
    const std::string all_texts = std::string(text_fields) + other_texts;
    for (const auto fields :
         {std::string_view(all_texts), id_fields, tag_fields, image_fields, file_fields}) {
        for (const std::string_view field : split(fields, " "))
            headings.insert({std::string(field), spaced(field)});
    }
    std::vector<std::string> text_headings;
    for (const std::string_view field : split(all_texts, " "))
        text_headings.insert(text_headings.end(), {std::string(field), spaced(field)});
    const std::optional<std::string> required = first_csv_heading(text, text_headings);
    if (!required) return {};
    headings.erase(*required);
    const CsvTable table(text, label, {{*required}, {headings.begin(), headings.end()}});
    std::vector<ListEntry> entries(std::min(table.size(), max_list_entries + 1));
    for (std::size_t row = 0; row < entries.size() && entries.size() <= max_list_entries; ++row) {
        entries[row] = entry_from(
            [&](std::string_view field) -> std::vector<std::string> {
                if (!table.has(field) && !table.has(spaced(field))) return {};
                return {table.text(row, table.has(field) ? std::string(field) : spaced(field))};
            },
            other_texts);
    }
    return entries;
}

ListEntry json_entry(const Json& value) {
    if (!value.is_object()) return {.text = value.is_string() ? plain_text(value) : ""};
    std::multimap<std::string, const Json*, std::less<>> fields;
    std::vector<std::string> names;
    for (const auto& [key, field] : value.items()) {
        std::string name = fold(key);
        std::ranges::replace(name, ' ', '_');
        names.push_back(name);
        fields.emplace(std::move(name), &field);
    }
    return entry_from(
        [&](std::string_view field) {
            std::vector<std::string> values;
            const auto found = fields.find(field);
            if (found == fields.end() || found->second->is_object()) return values;
            for (const Json& one : *found->second) values.push_back(plain_text(one));
            return values;
        },
        other_text_fields(names));
}

void add_json_entries(const Json& array, const std::string& tag, std::vector<ListEntry>& entries) {
    for (const Json& value : array) {
        if (entries.size() > max_list_entries) return;
        entries.push_back(json_entry(value));
        if (!tag.empty()) entries.back().tags.push_back(tag);
    }
}

// An array, an object that holds one, a map from names to prompts, or a map from categories to
// arrays.
std::vector<ListEntry> json_entries(const Json& top, std::vector<std::string> keys) {
    std::vector<ListEntry> entries;
    if (top.is_array()) add_json_entries(top, "", entries);
    for (const char* key : {"prompts", "data", "items", "samples"}) {
        const Json& inner = member(top, key);
        if (inner.is_array()) return json_entries(inner, {});
        if (!inner.is_object()) continue;
        keys.clear();
        for (const auto& [name, value] : inner.items()) keys.push_back(name);
        std::ranges::sort(keys, natural_less);
        return json_entries(inner, std::move(keys));
    }
    // "prompt_1" and "tea_prompt.mp4" are names in a map, and no fields of one entry.
    if (!first_text(top, text_fields).empty()) return {json_entry(top)};
    std::set<std::string_view> seen;
    for (const std::string& key : keys) {
        const Json& value = member(top, key);
        if (entries.size() > max_list_entries || !seen.insert(key).second) continue;
        if (value.is_array()) {
            add_json_entries(value, key, entries);
            continue;
        }
        ListEntry entry = json_entry(value);
        // VBench-2.0 keys its details by the prompt itself.
        if (value.is_object() && entry.text.empty() && is_sentence(key)) {
            entry.text = key;
        } else {
            take_name(key, entry);
        }
        entries.push_back(std::move(entry));
    }
    return entries;
}

// Many a ".json" has an object on each line, and so is read as JSON Lines where it is no JSON.
std::vector<ListEntry> json_or_lines(std::string_view text, bool only_lines) {
    if (!only_lines) {
        std::vector<std::string> keys;
        const Json whole = parse_json(text, &keys);
        if (!whole.is_discarded()) return json_entries(whole, std::move(keys));
    }
    std::vector<ListEntry> entries;
    for (const std::string_view line : lines_within_limit(text)) {
        const Json value = parse_json(line);
        if (value.is_discarded() && entries.empty()) fail("it is not valid JSON");
        if (value.is_discarded()) fail("entry {} is not valid JSON", entries.size() + 1);
        entries.push_back(json_entry(value));
    }
    return entries;
}

}  // namespace

bool is_list_extension(std::string_view lower_case) {
    return listed(".txt .csv .tsv .json .jsonl .ndjson", lower_case);
}

std::vector<ListEntry> parse_list(std::string_view text, std::string_view extension,
                                  const std::string& label) {
    std::vector<ListEntry> entries;
    if (extension == ".txt") {
        entries = text_entries(text);
    } else if (extension == ".csv" || extension == ".tsv") {
        entries = table_entries(text, label);
    } else {
        try {
            entries = json_or_lines(text, extension != ".json");
        } catch (const Error& reason) {
            fail("{} cannot be read as a list of prompts: {}.", label, reason.what());
        }
    }
    if (entries.size() > max_list_entries)
        fail("{} has more than {} prompts, which is the limit.", label, max_list_entries);
    const auto has_text = [](const ListEntry& entry) { return !entry.text.empty(); };
    return std::ranges::any_of(entries, has_text) ? entries : std::vector<ListEntry>{};
}

PromptList read_list(const Path& file, const std::string& name) {
    std::error_code error;
    if (std::filesystem::file_size(file, error) > max_list_bytes && !error) {
        fail("{} is larger than the limit of {} MiB for a list of prompts.", name,
             max_list_bytes >> 20);
    }
    return {file, name, parse_list(read_text(file), fold(file.extension().string()), name)};
}

std::string text_or_nothing(const Path& file) {
    try {
        std::string text(trim(read_text(file)));
        std::erase(text, '\r');
        return text;
    } catch (const Error&) {
        return {};
    }
}

bool is_sentence(std::string_view prompt) {
    constexpr std::size_t widest_name = 32;
    return std::ranges::count(prompt, ' ') >= 3 || display_width(prompt) > widest_name;
}

}  // namespace clipjury::scan
