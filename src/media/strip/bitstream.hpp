// Takes encoder strings and other user data out of coded pictures and sound, without decoding.
//
// FFmpeg's filter_units can only drop an SEI unit whole, and the unit that holds an encoder's name
// may also hold a recovery point or HDR levels. It does not know AAC.
#pragma once

#include <string>
#include <string_view>

#include "media/ffmpeg.hpp"

namespace clipjury::strip {

class BitstreamCleaner {
public:
    // Whether this class knows where the codec keeps its text.
    static bool knows(AVCodecID codec);

    explicit BitstreamCleaner(const AVCodecParameters& stream);

    // Gives `stream` the clean form of the codec's header.
    void write_header(AVCodecParameters& stream) const;
    // The clean form of a packet: its flags and times, and no side data but WebM's alpha.
    [[nodiscard]] av::Packet clean(const AVPacket& packet) const;

private:
    [[nodiscard]] std::string clean_bytes(std::string_view packet) const;

    AVCodecID codec_;
    std::size_t length_bytes_ = 0;  // Of the count before each NAL unit; 0 for start codes.
    std::string header_;
};

// FFmpeg reads x264's version from its string, and then repeats the mistakes that old versions
// made. Whether `bytes` hold a string without which the pictures would decode differently.
bool decoder_needs_x264_string(const AVCodecParameters& stream, std::string_view bytes);

inline std::string_view as_chars(const std::uint8_t* data, int size) {
    return {reinterpret_cast<const char*>(data), static_cast<std::size_t>(size)};
}

}  // namespace clipjury::strip
