// What a folder, a spreadsheet or a list of prompts offers a study. docs/reference/init.md gives
// the rules.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scan/scan.hpp"
#include "study/manifest/manifest.hpp"

namespace clipjury {

// One way to read the source. Every path is absolute, and every word suits the window too.
struct ImportReading : ReadingNotes {
    Manifest found;  // Only its models, prompts and clips.
};

// A source's files, read once. It never changes, so any thread may use it.
class ImportSource {
public:
    // `pattern` may be empty. Throws Error if the source cannot be read.
    ImportSource(const Path& source, const std::string& pattern, const ProgressCallback& progress);

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] ImportReading read(const FolderRules& rules) const;
    // As FolderScan gives them. A spreadsheet or a list has none.
    [[nodiscard]] std::vector<OfferedReading> readings(const FolderRules& rules) const;

private:
    Path path_;
    std::optional<FolderScan> scan_;  // Unless the source leaves nothing to work out.
    ImportReading listed_;
};

// The folder itself, or the one that holds the file: absolute, and without links.
Path source_folder(const Path& source);

// The same for every way to a file. A link counts under its own name: two links to one file are two
// clips.
Path listed_as(const Path& file);

// Whether study.toml can hold the path.
bool is_utf8(const Path& file);

}  // namespace clipjury
