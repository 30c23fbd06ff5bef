#include "media/decode/packet_check.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace clipjury {
namespace {

// From the avcC or hvcC record, whose first byte is its version. Start codes begin with 0.
std::size_t nal_length_bytes(const AVCodecParameters& track) {
    if (track.codec_id != AV_CODEC_ID_H264 && track.codec_id != AV_CODEC_ID_HEVC) return 0;
    const int at = track.codec_id == AV_CODEC_ID_H264 ? 4 : 21;
    if (track.extradata_size <= at || track.extradata[0] != 1) return 0;
    return (track.extradata[at] & 3U) + 1;
}

// False if the units' lengths do not add up to the packet's.
template <typename Take>
bool for_each_nal_unit(const AVPacket& packet, std::size_t length_bytes, Take take) {
    std::string_view rest(reinterpret_cast<const char*>(packet.data),
                          static_cast<std::size_t>(packet.size));
    while (rest.size() >= length_bytes) {
        std::size_t length = 0;
        for (const char byte : rest.substr(0, length_bytes))
            length = length << 8 | static_cast<unsigned char>(byte);
        rest.remove_prefix(length_bytes);
        if (length == 0 || length > rest.size()) return false;
        take(rest.substr(0, length));
        rest.remove_prefix(length);
    }
    return rest.empty();
}

// MPEG-4 Part 2 packs two pictures in a packet, AVI has no times for reordered pictures, and a seek
// in MPEG-TS lands only near its key frame.
bool kind_is_trustworthy(const AVInputFormat& container, const AVCodecParameters& track) {
    const auto is_in = [&](const char* names) {
        return av_match_list(container.name, names, ',') > 0;
    };
    const AVCodecDescriptor* codec = avcodec_descriptor_get(track.codec_id);
    if (codec != nullptr && (codec->props & AV_CODEC_PROP_INTRA_ONLY) != 0)
        return is_in("mov,matroska,mxf,avi");
    const bool one_picture_a_packet =
        nal_length_bytes(track) > 0 || track.codec_id == AV_CODEC_ID_VP8 ||
        track.codec_id == AV_CODEC_ID_VP9 || track.codec_id == AV_CODEC_ID_AV1 ||
        track.codec_id == AV_CODEC_ID_FFV1 || track.codec_id == AV_CODEC_ID_PNG;
    return one_picture_a_packet && is_in("mov,matroska");
}

}  // namespace

// VP8 and VP9 may give a packet of its own to a frame that is decoded and never shown.
bool is_hidden(const AVPacket& packet, AVCodecID codec) {
    if ((packet.flags & AV_PKT_FLAG_DISCARD) != 0 || packet.size == 0) return true;
    const unsigned first = packet.data[0];
    if (codec == AV_CODEC_ID_VP8) return (first & 0x10U) == 0;  // show_frame
    const bool superframe = (packet.data[packet.size - 1] & 0xE0U) == 0xC0;
    if (codec != AV_CODEC_ID_VP9 || superframe) return false;
    // Neither show_existing_frame nor show_frame, which come one bit later in profile 3.
    return (first & ((first & 0x30U) == 0x30 ? 0x05U : 0x0AU)) == 0;
}

bool is_disposable(const AVPacket& packet, const AVCodecParameters& track) {
    const std::size_t length_bytes = nal_length_bytes(track);
    if (track.codec_id != AV_CODEC_ID_H264 || length_bytes == 0 || packet.side_data_elems > 0)
        return false;
    bool disposable = true;
    const bool whole = for_each_nal_unit(packet, length_bytes, [&](std::string_view unit) {
        // A slice or a delimiter, whose nal_ref_idc is 0.
        disposable = disposable && (unit[0] == 1 || unit[0] == 9);
    });
    return whole && disposable;
}

PacketCheck::PacketCheck(const AVInputFormat& container, const AVCodecParameters& track)
    : codec_(track.codec_id),
      length_bytes_(nal_length_bytes(track)),
      passed_(kind_is_trustworthy(container, track)) {}

void PacketCheck::add(const AVPacket& packet) {
    if (!passed_ || length_bytes_ == 0) return;
    Contents contents;
    const bool whole = for_each_nal_unit(packet, length_bytes_,
                                         [&](std::string_view unit) { add_unit(unit, contents); });
    passed_ = whole && contents.pictures == 1 && !contents.spliced;
    if (!first_settings_) first_settings_ = contents.settings;
    if (contents.settings == 0) {
        bare_key_frame_ |= (packet.flags & AV_PKT_FLAG_KEY) != 0;
    } else {
        settings_change_ |= contents.settings != first_settings_;
    }
}

bool PacketCheck::passed() const {
    return passed_ && !(settings_change_ && bare_key_frame_) &&
           lowest_skipped_layer_ >= highest_layer_;
}

// In both codecs, the first bit after a slice's NAL header is set if it starts a picture.
void PacketCheck::add_unit(std::string_view unit, Contents& contents) {
    const auto byte = [&](std::size_t at) -> unsigned {
        return at < unit.size() ? static_cast<unsigned char>(unit[at]) : 0;
    };
    bool parameter_set = false;
    if (codec_ == AV_CODEC_ID_H264) {
        const unsigned type = byte(0) & 0x1FU;
        if ((type == 1 || type == 5) && byte(1) >= 0x80) ++contents.pictures;
        parameter_set = type == 7 || type == 8;
    } else {
        const unsigned type = byte(0) >> 1 & 0x3FU;
        const bool base_layer = (byte(0) & 1U) == 0 && byte(1) >> 3 == 0;
        if (type <= 21 && base_layer && byte(2) >= 0x80) ++contents.pictures;
        if (type <= 21) {
            const unsigned layer = byte(1) & 7U;
            highest_layer_ = std::max(highest_layer_, layer);
            if (type <= 14 && type % 2 == 0)
                lowest_skipped_layer_ = std::min(lowest_skipped_layer_, layer);
        }
        parameter_set = type >= 32 && type <= 34;
        // A broken link, or the end of a sequence.
        contents.spliced |= (type >= 16 && type <= 18) || type == 36 || type == 37;
    }
    if (parameter_set) contents.settings = hash_text(unit, contents.settings);
}

}  // namespace clipjury
