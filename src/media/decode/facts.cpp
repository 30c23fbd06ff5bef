#include "media/decode/facts.hpp"

#include "media/decode/clip_reader.hpp"
#include "media/decode/sound.hpp"

namespace clipjury {

ClipFacts probe_clip(const ClipFile& file, ProbeDepth depth) {
    ClipReader reader(file);
    const Picture first = reader.read(Frame{0}).value();
    if (depth == ProbeDepth::exact) reader.finish();
    const FrameTimes& times = *reader.times();
    return {.frames = times.frames(),
            .size = first.display,
            .duration = times.end(),
            .fps = times.frames() / to_seconds(times.end()),
            .has_sound = read_sound(file.path, reader.origin()).audible(),
            .damaged = reader.damaged(),
            .colour = first.colour,
            .bit_depth = first.bit_depth};
}

}  // namespace clipjury
