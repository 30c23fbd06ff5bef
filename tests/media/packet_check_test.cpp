#include "media/decode/packet_check.hpp"

#include <array>

#include "support/support.hpp"

namespace clipjury::testing {
namespace {

// Each packet is given as its NAL units, which need only their first bytes.
bool hevc_passes(const std::vector<std::vector<std::string>>& packets) {
    std::array<std::uint8_t, 23> record{1};  // Its units' lengths take one byte.
    AVCodecParameters track{};
    track.codec_id = AV_CODEC_ID_HEVC;
    track.extradata = record.data();
    track.extradata_size = static_cast<int>(record.size());
    PacketCheck check(*av_find_input_format("mov"), track);
    for (const std::vector<std::string>& units : packets) {
        std::string bytes;
        for (const std::string& unit : units) bytes += static_cast<char>(unit.size()) + unit;
        const av::Packet packet = av::new_packet();
        packet->data = reinterpret_cast<std::uint8_t*>(bytes.data());
        packet->size = static_cast<int>(bytes.size());
        check.add(*packet);
    }
    return check.passed();
}

// The header of H.265's section 7.3.1.2, and first_slice_segment_in_pic_flag.
std::string hevc_unit(int type, int temporal_layer = 0, bool first_slice = true) {
    return {static_cast<char>(type << 1), static_cast<char>(temporal_layer + 1),
            first_slice ? '\x80' : '\x40'};
}

TEST_CASE("HEVC is trusted unless a run-up could lose a picture that it needs") {
    const std::string key = hevc_unit(19);
    const std::string reference = hevc_unit(1);
    CHECK(hevc_passes({{key}, {reference, hevc_unit(1, 0, false)}, {hevc_unit(0)}}));
    CHECK(hevc_passes({{key}, {reference}, {hevc_unit(0, 1)}}));
    CHECK_FALSE(hevc_passes({{key}, {hevc_unit(0)}, {hevc_unit(0, 1)}}));
    CHECK_FALSE(hevc_passes({{key}, {reference, reference}}));
    CHECK_FALSE(hevc_passes({{key}, {reference, hevc_unit(36)}, {hevc_unit(21)}}));
    CHECK_FALSE(hevc_passes({{key}, {hevc_unit(16)}}));
}

}  // namespace
}  // namespace clipjury::testing
