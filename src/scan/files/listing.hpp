// Sorts a folder's files into clips, text files and the rest, before any name is interpreted.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"
#include "core/progress.hpp"

namespace clipjury {

struct SkippedFile {
    Path path;
    std::string reason;  // A phrase, such as "an unfinished download".

    bool operator==(const SkippedFile&) const = default;
};

}  // namespace clipjury

namespace clipjury::scan {

struct Found {
    Path path;
    std::string name;       // From the scanned folder, with "/", and with no extension or "-audio".
    std::string extension;  // In lower case, with its dot. A folder of images has none.
    // Other files that may say how a clip was made: its silent twin, a still or a .json of its
    // name.
    std::vector<Path> companions;
};

struct Listing {
    std::string folder_name;
    std::vector<Found> clips;  // In a fixed order, as are the texts.
    std::vector<Found> texts;
    std::vector<Found> tables;         // CSV and JSON files, which may list prompts.
    std::vector<Found> images;         // Stills, which may be input images.
    std::vector<SkippedFile> skipped;  // With every table and image, until a use is found for it.
    std::vector<std::string> doubts;
};

// VideoHelperSuite writes x.mp4, and then the same with sound as x-audio.mp4.
inline constexpr std::string_view audio_suffix = "-audio";

// Words that mark a picture as the input of a clip, and as a view of one.
inline constexpr std::string_view input_words =
    "input inputs ref refs reference references original source first start init";
inline constexpr std::string_view preview_words =
    "preview previews thumb thumbs thumbnail thumbnails poster screenshot comparison grid";

bool is_clip_extension(std::string_view lower_case);
bool is_image_extension(std::string_view lower_case);

Listing list_folder(const Path& dir, const ProgressCallback& progress);

}  // namespace clipjury::scan
