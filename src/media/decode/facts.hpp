// What a clip's file holds.
#pragma once

#include "media/decode/source.hpp"

namespace clipjury {

struct ClipFacts {
    int frames = 0;
    Size size;  // Of the first picture, as displayed.
    Time duration{};
    double fps = 0;  // The mean rate.
    bool has_sound = false;
    bool damaged = false;
    Colour colour;
    int bit_depth = 8;
};

// `quick` decodes the first picture only, and takes the count and the times from the packets.
enum class ProbeDepth { quick, exact };

// Throws Error with the cause, and without the file's name.
ClipFacts probe_clip(const ClipFile& file, ProbeDepth depth);

}  // namespace clipjury
