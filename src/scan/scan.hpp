// Works out which model, prompt and seed each clip in a folder belongs to, from names alone.
// No media file is opened. docs/init.md gives the rules.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"

namespace clipjury {

// The names are UTF-8, and spelt one way throughout a result.
struct ScannedClip {
    std::string model;
    std::string prompt;
    std::string seed;  // Empty if the name has none.
    Path path;         // The scanned folder, then the way from it. A file, or a folder of images.

    bool operator==(const ScannedClip&) const = default;
};

struct SkippedFile {
    Path path;
    std::string reason;  // A phrase, such as "an unfinished download".

    bool operator==(const SkippedFile&) const = default;
};

struct ScanResult {
    std::vector<ScannedClip> clips;                   // By model, prompt and seed. Never empty.
    std::map<std::string, std::string> prompt_texts;  // By prompt id, where a text was found.
    std::vector<std::string> assumptions;             // Whole sentences, for the user.
    std::vector<SkippedFile> skipped;                 // By path.
};

// `pattern` is such as "{model}/{prompt}_{seed}"; without one, the layout is inferred. Throws Error
// if there are no clips, if two readings are equally good, or if two files would be the same clip.
ScanResult scan_folder(const Path& dir, const std::optional<std::string>& pattern);

}  // namespace clipjury
