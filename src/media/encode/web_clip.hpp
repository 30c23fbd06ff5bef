// Encodes a clip again for a browser's decoder. Every clip gets the same treatment, and nothing of
// its file but the pixels comes through.
#pragma once

#include <string>
#include <vector>

#include "core/presentation.hpp"
#include "core/progress.hpp"
#include "media/decode/source.hpp"

namespace clipjury {

// H.264. Frames are stored in the order of decoding, which differs only within a group.
struct WebClip {
    Size size;
    Region part;  // Of the original's picture.
    FrameTimes times;
    Time origin{};            // As ClipReader has it.
    int group = 0;            // Every frame whose number this divides is a key frame.
    std::string codec;        // As WebCodecs names it, such as "avc1.64001f".
    std::string description;  // The AVC decoder configuration record.
    // A key frame of one known blue, by which the page checks the browser's BT.709.
    std::string swatch;
    std::string bytes;
    std::vector<std::size_t>
        offsets;             // Where each coded frame starts in `bytes`, and the last ends.
    std::vector<int> order;  // The original's number for each coded frame.
};

// The presentation is burnt in. `scratch` is a folder for a file that is gone on return. Throws
// Error with the cause, and without the file's name.
WebClip encode_web_clip(const ClipFile& file, const Presentation& shown, const Path& scratch,
                        int threads, const ProgressCallback& progress);

// All that the result depends on, apart from the file's bytes.
std::string web_clip_recipe(const ClipFile& file, const Presentation& shown);

}  // namespace clipjury
