// What a clip's file holds.
#pragma once

#include <string>

#include "core/progress.hpp"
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
    int missing_frames = 0;         // Gaps in an image sequence, over which a frame is held.
    bool sound_unreadable = false;  // It has a sound track that cannot be decoded.
    std::string matrix_writer;      // The program that the guessed matrix follows, if one is known.
};

// `quick` decodes the first picture only, and takes the count and the times from the packets.
enum class ProbeDepth { quick, exact };

// Throws Error with the cause, and without the file's name. `index_folder` is as ClipReader has it.
ClipFacts probe_clip(const ClipFile& file, ProbeDepth depth, const Path& index_folder = {},
                     const ProgressCallback& progress = ignore_progress);

}  // namespace clipjury
