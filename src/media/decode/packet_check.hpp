// What can be told about a video's pictures from its packets, without decoding them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "media/ffmpeg.hpp"

namespace clipjury {

// Whether the packet gives no picture to show.
bool is_hidden(const AVPacket& packet, AVCodecID codec);
// Whether it is known to hold only a picture that no other refers to.
bool is_disposable(const AVPacket& packet, const AVCodecParameters& track);

// Looks for reasons to doubt that each packet is one picture, or that a decode from any key frame
// gives the same pictures as one from the start.
class PacketCheck {
public:
    PacketCheck(const AVInputFormat& container, const AVCodecParameters& track);

    // Every packet of the track, in the file's order.
    void add(const AVPacket& packet);
    [[nodiscard]] bool passed() const;

private:
    struct Contents {
        int pictures = 0;
        std::uint64_t settings = 0;  // A hash of the parameter sets. 0 if there are none.
        bool spliced = false;        // The decoder drops some of the pictures that follow.
    };

    void add_unit(std::string_view unit, Contents& contents);

    AVCodecID codec_;
    std::size_t length_bytes_;  // Of the count before each NAL unit. 0 if there is none.
    bool passed_;
    std::optional<std::uint64_t> first_settings_;
    bool settings_change_ = false;
    bool bare_key_frame_ = false;  // It has no parameter sets of its own.
    // A run-up leaves out HEVC's "non-reference" pictures, which a higher temporal layer may use.
    unsigned lowest_skipped_layer_ = 7;
    unsigned highest_layer_ = 0;
};

}  // namespace clipjury
