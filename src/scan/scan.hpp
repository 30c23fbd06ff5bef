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
    Path path;         // The scanned folder, then the way from it. A file, or an image sequence.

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
    std::vector<Path> unplaced;       // Clips that do not fit, or that would take another's place.
    std::string obstacle;             // What a user must settle first, and how on the command line.
    std::string label;                // Such as "3 models and 8 prompts, by the files' own tags".
    std::vector<std::string> doubts;  // Whole sentences: why this reading may be wrong.
    std::string pattern_note;         // A sentence that gives `pattern`, and why it was chosen.
    // By prompt id, where there is one.
    std::map<std::string, std::vector<std::string>> prompt_tags;
    std::map<std::string, Path> references;
    std::map<std::string, Path> text_files;  // The list that gave the text.
};

struct FolderScan {
    std::vector<ScanResult> readings;  // The best first.
    bool tied = false;                 // Nothing favours the first.
    std::vector<Path> lists;           // The files that list prompts, the likeliest first.
};

// `pattern` is such as "{model}/{prompt}_{seed}"; without one, the layout is inferred. There is
// always a reading, if only one with no clips. Throws Error for a faulty pattern or folder.
FolderScan scan_folder(const Path& dir, const std::optional<std::string>& pattern,
                       const ProgressCallback& progress = ignore_progress);

// The clips in a folder and below it, whatever their names.
std::vector<Path> clips_in(const Path& dir);

// By their extensions, except that an animated PNG is a clip.
bool looks_like_clip(const Path& file);
bool looks_like_image(const Path& file);

}  // namespace clipjury
