// Clips one after another, as an OpenTimelineIO file.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "media/decode/facts.hpp"

namespace clipjury {

struct TimelineClip {
    std::string name;
    std::string file;  // Beside the timeline's own file. For a sequence, a folder.
    ClipFacts facts;
    std::vector<Path> images;  // Of a sequence, in order. Only their names are used.
};

// One video track, and an audio track if any clip has sound.
std::string otio_timeline(const std::string& name, std::span<const TimelineClip> clips);

}  // namespace clipjury
