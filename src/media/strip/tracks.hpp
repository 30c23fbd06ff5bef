// The ways to carry one track into a stripped copy: as cleaned packets, or decoded and stored
// without loss.
#pragma once

#include <memory>
#include <optional>

#include "media/encode/output.hpp"
#include "media/strip/reader.hpp"

namespace clipjury::strip {

class TrackWriter {
public:
    virtual ~TrackWriter() = default;

    // When the track is first seen or heard, on the original's clock.
    [[nodiscard]] virtual Time start() const = 0;
    [[nodiscard]] virtual AVRational time_base() const = 0;
    // Whether a QuickTime file would lose the track's colour range.
    [[nodiscard]] virtual bool needs_matroska() const { return false; }

    virtual void add_to(av::Output& output) = 0;
    // Writes a little more, with `origin` as time 0. Gives the time reached, or nothing at the end.
    virtual std::optional<Time> write_some(av::Output& output, Time origin) = 0;
};

std::unique_ptr<TrackWriter> copied_pictures(const Path& file, const PictureFacts& facts);
std::unique_ptr<TrackWriter> copied_sound(const Path& file, const SoundFacts& facts);
// `matrix` is the tag for pictures that have none.
std::unique_ptr<TrackWriter> lossless_pictures(const Path& file, AVColorSpace matrix);
std::unique_ptr<TrackWriter> lossless_sound(const Path& file, const SoundFacts& facts);

inline std::int64_t ticks_of(Time time, AVRational base) {
    return av_rescale_q(time.count(), AVRational{1, Time::period::den}, base);
}

}  // namespace clipjury::strip
