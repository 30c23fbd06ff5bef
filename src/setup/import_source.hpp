// What a folder, a spreadsheet or a list of prompts offers a study. docs/init.md gives the rules.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scan/scan.hpp"
#include "study/manifest/manifest.hpp"

namespace clipjury {

// One way to read the source. Every path is absolute. Only `obstacle` and `pattern_note` speak of
// the command line; all other words suit the window too.
struct ImportReading {
    Manifest found;       // Only its models, prompts and clips.
    std::string pattern;  // The one that gives this reading, if any does.
    std::vector<Path> unplaced;
    std::vector<std::string> assumptions;
    std::vector<SkippedFile> skipped;
    std::string obstacle;             // What a user must settle first, and how on the command line.
    std::string label;                // Such as "3 models and 8 prompts, by the files' own tags".
    std::vector<std::string> doubts;  // Whole sentences: why this reading may be wrong.
    std::string pattern_note;         // A sentence that gives `pattern`, and why it was chosen.
    std::map<std::string, Path> text_files;  // By prompt id: the list that gave its text.
};

struct ImportSource {
    // Any number, the best first; never empty.
    std::vector<ImportReading> readings;
    bool tied = false;  // Nothing favours the first.
};

ImportSource read_source(const Path& source, const std::optional<std::string>& pattern,
                         const ProgressCallback& progress);

// The folder itself, or the one that holds the file: absolute, and without links.
Path source_folder(const Path& source);

// The same for every way to a file. A link counts under its own name: two links to one file are two
// clips.
Path listed_as(const Path& file);

// Whether study.toml can hold the path.
bool is_utf8(const Path& file);

}  // namespace clipjury
