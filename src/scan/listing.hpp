// Sorts a folder's files into clips, text files and the rest, before any name is interpreted.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scan/scan.hpp"

namespace clipjury::scan {

struct Found {
    Path path;
    std::string name;       // From the scanned folder, with "/", and with no extension or "-audio".
    std::string extension;  // In lower case, with its dot. A folder of images has none.
};

struct Listing {
    std::string folder_name;
    std::vector<Found> clips;  // In a fixed order, as are the texts.
    std::vector<Found> texts;
    std::vector<SkippedFile> skipped;
};

// VideoHelperSuite writes x.mp4, and then the same with sound as x-audio.mp4.
inline constexpr std::string_view audio_suffix = "-audio";

bool is_clip_extension(std::string_view lower_case);
bool is_image_extension(std::string_view lower_case);

Listing list_folder(const Path& dir, const ProgressCallback& progress);

}  // namespace clipjury::scan
