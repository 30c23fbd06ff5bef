#include "media/decode/facts.hpp"

#include "core/image_sequence.hpp"
#include "core/names/disk_spelling.hpp"
#include "media/decode/clip_reader.hpp"
#include "media/decode/sound.hpp"

namespace clipjury {

ClipFacts probe_clip(const ClipFile& file, ProbeDepth depth, const Path& index_folder,
                     const ProgressCallback& progress) {
    ClipReader reader(file, index_folder);
    const Picture first = reader.read(Frame{0}).value();
    if (depth == ProbeDepth::exact) reader.finish(progress);
    const FrameTimes& times = *reader.times();
    const Path path = as_on_disk(file.path);
    const Sound sound = read_sound(path, reader.origin(), SoundExtent::until_audible);
    const int missing = is_sequence(path) ? missing_frames(numbered_images(path)) : 0;
    return {.frames = times.frames(),
            .size = first.display,
            .duration = times.end(),
            .fps = missing > 0 ? file.sequence_fps : times.frames() / to_seconds(times.end()),
            .has_sound = sound.audible(),
            .damaged = reader.damaged(),
            .colour = first.colour,
            .bit_depth = first.bit_depth,
            .missing_frames = missing,
            .sound_unreadable = sound.unreadable,
            .matrix_writer = std::string(reader.matrix_writer())};
}

}  // namespace clipjury
