// Encodes a clip again for a browser's decoder. Every clip gets the same treatment, and nothing of
// its file but the pixels comes through.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "media/decode/source.hpp"

namespace clipjury {

// What is burnt in.
struct WebFraming {
    std::vector<Region> masks;
    std::optional<double> aspect;     // To crop to.
    std::optional<FrameTimes> times;  // The clip's own, cut short.
};

// H.264 with no reordering: coded frame N is frame N of the original.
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
    std::vector<std::size_t> offsets;  // Where each frame starts in `bytes`, and the last ends.
};

// `scratch` is a folder for a file that is gone on return. `each_frame` is told the share that is
// done, and may throw. Throws Error with the cause, and without the file's name.
WebClip encode_web_clip(ClipFile file, const WebFraming& framing, const Path& scratch,
                        const std::function<void(double)>& each_frame);

}  // namespace clipjury
