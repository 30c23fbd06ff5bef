// Which files make up an image sequence. A sequence is named by its folder, or by the name of its
// frames with "%04d" or "####" in place of the number.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/files.hpp"

namespace clipjury {

// Images of one folder whose names differ only in their last number.
struct ImageRun {
    std::string before;        // The name up to the number.
    std::string after;         // The rest, with the extension.
    std::vector<Path> images;  // In numeric order.

    // The path that names this run among others.
    [[nodiscard]] Path pattern() const;
};

// Among files of one folder, in order of name. No file is opened.
std::vector<ImageRun> image_runs(const std::vector<Path>& files);

// Whether the path is a folder, or is no file and has a pattern for a name.
bool is_sequence(const Path& clip);

// The frames of a sequence. A folder's are those of its largest run, so a preview or a thumbnail
// beside the frames is not taken for one.
std::vector<Path> numbered_images(const Path& sequence);

// Whether there is such a file or folder, or a frame that fits the pattern.
bool clip_exists(const Path& clip);

// Each image's place in time, in frames from 0. A number that is left out leaves a gap, unless the
// numbers are so far apart that they cannot be those of frames.
std::vector<std::int64_t> frame_places(const std::vector<Path>& images);
int missing_frames(const std::vector<Path>& images);

}  // namespace clipjury
