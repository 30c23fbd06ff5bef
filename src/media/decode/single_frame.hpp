// One frame of a clip, for a caller that wants no other.
#pragma once

#include <optional>

#include "core/progress.hpp"
#include "media/decode/source.hpp"

namespace clipjury {

struct SingleFrame {
    std::optional<Picture> picture;  // Nothing if the clip has no such frame.
    bool sure = true;                // False if it was found by the packet table alone.
    bool damaged = false;
    int frames = 0;  // In the clip. Exact if there is no picture.
};

// It counts up to the frame where that is quick, and else goes by a table that can be trusted.
// `index_folder` and the errors are as ClipReader has them.
SingleFrame read_single_frame(ClipFile file, Frame frame, const Path& index_folder = {},
                              const ProgressCallback& progress = ignore_progress);

}  // namespace clipjury
