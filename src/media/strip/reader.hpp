// Reads one track of a clip from start to end, and sums up what a stripped copy must keep.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "media/ffmpeg.hpp"

namespace clipjury::strip {

// What the codec says of its pictures is known only once one is decoded, which takes longer than
// copying a short clip. `container` does without, if the file's times do not depend on it.
enum class Look { codec, container };

// Read it by packets or by frames, not both. Each lasts until the next call; null is the end.
class TrackReader {
public:
    TrackReader(const Path& file, AVMediaType type, Look look = Look::codec);

    [[nodiscard]] bool present() const { return stream_ != nullptr; }
    [[nodiscard]] const AVStream& stream() const { return *stream_; }
    // The container's word on the shape of a pixel, or else the codec's. 0:1 if neither has one.
    [[nodiscard]] AVRational pixel_aspect() const;

    AVPacket* next_packet();
    // Passes over packets that do not decode, as playback does.
    AVFrame* next_frame();

private:
    av::Input input_;
    AVStream* stream_ = nullptr;
    av::ColourTags colour_;
    av::Codec decoder_;
    av::Packet packet_ = av::new_packet();
    av::FramePtr frame_ = av::new_frame();
};

bool is_still_image(const Path& file);

// How the decoded pixels are to be shown.
struct Appearance {
    std::array<std::int32_t, 4> turn{1 << 16, 0, 0, 1 << 16};
    double pixel_aspect = 1;
    bool full_range = false;
    bool separate_alpha = false;
    AVColorSpace matrix{};
    AVColorPrimaries primaries{};
    AVColorTransferCharacteristic transfer{};

    bool operator==(const Appearance&) const = default;
};

struct PictureFacts {
    std::shared_ptr<const TrackReader> track;  // At its end.
    Appearance appearance;
    // Whether the packets, once cleaned, would decode alike in another container.
    bool copyable = false;
    // For each packet up to the last that is shown, in the stream's ticks.
    std::vector<std::int64_t> decode_times;
    std::vector<Time> shown;  // In order. Packets that an edit list hides are not here.
    Time last_length{};
};

struct SoundFacts {
    bool copyable = false;
    Time start{};  // Of the first sample that is heard, so after any priming.
    int sample_rate = 0;
    std::uint64_t hash = 0;  // Of the decoded samples.
};

struct ClipFacts {
    PictureFacts pictures;
    std::optional<SoundFacts> sound;
};

// Decodes the sound, and only lists the pictures: decoding them would take a hundred times as long.
ClipFacts survey(const Path& file, Look look = Look::codec);
PictureFacts survey_pictures(const Path& file, Look look);

// The same pictures at the same times from the first, and the same sound at the same offset.
bool plays_alike(const ClipFacts& original, const ClipFacts& copy);

}  // namespace clipjury::strip
