// What can be told about a video's pictures from its packets, without decoding them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "media/ffmpeg.hpp"

namespace clipjury {

// Whether the packet gives no picture to show.
bool is_hidden(const AVPacket& packet, AVCodecID codec);

// Looks for reasons to doubt that each packet is one picture, or that a decode from any key frame
// gives the same pictures as one from the start.
class PacketCheck {
public:
    PacketCheck(const AVInputFormat& container, const AVCodecParameters& track);

    // Every packet of the track, in the file's order.
    void add(const AVPacket& packet);
    [[nodiscard]] bool passed() const { return passed_ && !(settings_change_ && bare_key_frame_); }

private:
    struct Contents {
        int pictures = 0;
        std::uint64_t settings = 0;  // A hash of the parameter sets. 0 if there are none.
        bool spliced = false;        // The decoder drops some of the pictures that follow.
    };

    // Nothing if the units' lengths do not add up to the packet's.
    [[nodiscard]] std::optional<Contents> contents_of(std::string_view packet) const;
    void add_unit(std::string_view unit, Contents& contents) const;

    AVCodecID codec_;
    std::size_t length_bytes_;  // Of the count before each NAL unit. 0 if there is none.
    bool passed_;
    std::optional<std::uint64_t> first_settings_;
    bool settings_change_ = false;
    bool bare_key_frame_ = false;  // It has no parameter sets of its own.
};

}  // namespace clipjury
