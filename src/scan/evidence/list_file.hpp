// Lists of prompts as benchmarks publish them: text, CSV, JSON or JSON Lines.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"

namespace clipjury::scan {

inline constexpr std::size_t max_list_bytes = std::size_t{32} << 20;
inline constexpr std::size_t max_list_entries = 100'000;

// All but the text may be empty.
struct ListEntry {
    std::string text;
    std::string id;
    std::vector<std::string> tags;
    std::string image;               // The input image's file, as written.
    std::vector<std::string> clips;  // The files that were made from it, as written.
    std::string model;               // The one that made those.

    bool operator==(const ListEntry&) const = default;
};

struct PromptList {
    Path path;
    std::string name;  // For messages.
    std::vector<ListEntry> entries;
};

bool is_list_extension(std::string_view lower_case);

// In order, with repeats, because a clip's number may count them. `extension` says which format the
// text has, and `label` stands for it in errors. None if it is a table or JSON of something else.
// Throws Error if it is faulty or past a limit.
std::vector<ListEntry> parse_list(std::string_view text, std::string_view extension,
                                  const std::string& label);

PromptList read_list(const Path& file, const std::string& name);

// Trimmed, and with no carriage returns. Empty if the file cannot be read as UTF-8.
std::string text_or_nothing(const Path& file);

// Whether these are the very words that a model was given, and not a short name for them.
bool is_sentence(std::string_view prompt);

}  // namespace clipjury::scan
