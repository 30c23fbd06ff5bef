// A clip's whole sound track, on the clip's own clock.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/files.hpp"
#include "core/time.hpp"

namespace clipjury {

inline constexpr int sound_rate = 48'000;
using Samples = std::chrono::duration<std::int64_t, std::ratio<1, sound_rate>>;

struct Sound {
    static constexpr Samples envelope_step{96};

    // Left and right in turn. Sample 0 goes with the first picture, so sound that the file starts
    // late is still late.
    std::vector<std::int16_t> stereo;
    std::vector<float> envelope;     // The peak of each step, from 0 to 1.
    float peak = 0;                  // From 0 to 1.
    std::optional<double> loudness;  // LUFS, by ITU-R BS.1770; none if too short or quiet to tell.
    bool unreadable = false;         // The file has a track that cannot be decoded.

    // A track of silence, or of dither alone, is no sound.
    [[nodiscard]] bool audible() const { return peak > 0.0003F; }
};

// `until_audible` is quick, and enough to tell whether there is any sound.
enum class SoundExtent { whole, until_audible };

// `origin` is ClipReader::origin(). A file with no sound track gives an empty Sound, and so does
// one whose track cannot be decoded or is past the limit, because its pictures must still be shown.
Sound read_sound(const Path& file, Time origin, SoundExtent extent = SoundExtent::whole);

}  // namespace clipjury
