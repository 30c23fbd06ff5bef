// Works out which model, prompt and seed each clip in a folder belongs to, from its name and its
// tags. No picture is decoded. docs/init.md gives the rules.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/progress.hpp"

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

// One way to read a folder.
struct ScanResult {
    std::vector<ScannedClip> clips;                   // By model, prompt and seed.
    std::map<std::string, std::string> prompt_texts;  // By prompt id, where a text was found.
    std::vector<std::string> assumptions;             // Whole sentences, for the user.
    std::vector<SkippedFile> skipped;                 // By path. None is a clip.
    std::string pattern;                              // One that gives this reading, if any does.
    std::vector<Path> unplaced;  // Clips that do not fit, or that would take another's place.
    std::string obstacle;        // What a user must settle first, and how on the command line.
};

struct FolderScan {
    // The best first. A second is the same names with models and prompts the other way round.
    std::vector<ScanResult> readings;
    bool tied = false;  // Nothing favours the first.
};

// `pattern` is such as "{model}/{prompt}_{seed}"; without one, the layout is inferred. There is
// always a reading, if only one with no clips. Throws Error for a faulty pattern or folder.
FolderScan scan_folder(const Path& dir, const std::optional<std::string>& pattern,
                       const ProgressCallback& progress = ignore_progress);

// The clips in a folder and below it, whatever their names.
std::vector<Path> clips_in(const Path& dir);

// By their extensions.
bool looks_like_clip(const Path& file);
bool looks_like_image(const Path& file);

}  // namespace clipjury
