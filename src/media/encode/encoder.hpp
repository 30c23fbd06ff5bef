// Writes an MP4 that plays anywhere: H.264 4:2:0, tagged as BT.709, with AAC if there is sound.
// One thread at a time may use an encoder; several encoders may run side by side.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "core/files.hpp"
#include "core/geometry.hpp"
#include "core/time.hpp"

namespace clipjury {

struct Mp4Settings {
    Size size;  // Both sides must be even.
    Time frame_length = Time(std::chrono::seconds(1)) / 24;
    int keyframe_interval = 250;  // In frames. There are no keyframes between.
    int quality = 20;             // x264's CRF: lower is better and larger.
    std::string preset = "medium";
    int threads = 0;      // 0 lets the encoder choose.
    int sample_rate = 0;  // 0 for a file with no sound track.
    int channels = 2;
    std::string x264_options;  // Further ones, as "key=value:key=value".
    std::string comment;       // The file's only tag, if it is not empty.
};

// Rows of bytes that the caller owns.
struct PixelRows {
    const std::uint8_t* data = nullptr;
    int stride = 0;  // Bytes from one row to the next.
};

class Mp4Encoder {
public:
    // The file appears on finish(). An encoder that is destroyed before then leaves nothing.
    Mp4Encoder(const Path& file, const Mp4Settings& settings);
    Mp4Encoder(const Mp4Encoder&) = delete;
    Mp4Encoder& operator=(const Mp4Encoder&) = delete;
    ~Mp4Encoder();

    // The next frame, each pixel a 32-bit 0x00RRGGBB in the machine's byte order, as cairo draws.
    void add_rgb(PixelRows pixels);
    // The next frame as Y, Cb and Cr: 8-bit 4:2:0, limited range, BT.709.
    void add_yuv(const std::array<PixelRows, 3>& planes);
    // Any number of further samples, channels interleaved. The first sounds with the first frame.
    void add_sound(std::span<const float> samples);

    void finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace clipjury
