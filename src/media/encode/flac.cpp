#include "media/encode/flac.hpp"

#include <algorithm>
#include <cstring>

#include "core/error.hpp"
#include "media/decode/sound.hpp"
#include "media/encode/output.hpp"

namespace clipjury {

std::string encode_flac(std::span<const std::int16_t> stereo) {
    const av::Codec codec = av::new_encoder(avcodec_find_encoder(AV_CODEC_ID_FLAC));
    if (!codec) fail("this FFmpeg cannot write FLAC; install a full build of it");
    codec->sample_fmt = AV_SAMPLE_FMT_S16;
    codec->sample_rate = sound_rate;
    codec->time_base = {1, sound_rate};
    av_channel_layout_default(&codec->ch_layout, 2);
    av::check(avcodec_open2(codec.get(), nullptr, nullptr), "start the FLAC encoder");

    std::string blocks;
    const auto take = [&](AVPacket& packet) {
        blocks.append(packet.data, packet.data + packet.size);
    };
    const std::size_t most = 2 * static_cast<std::size_t>(codec->frame_size);
    for (std::size_t at = 0; at < stereo.size(); at += most) {
        const auto samples = stereo.subspan(at, std::min(most, stereo.size() - at));
        const av::FramePtr block = av::new_frame();
        block->format = codec->sample_fmt;
        block->nb_samples = static_cast<int>(samples.size() / 2);
        block->pts = static_cast<std::int64_t>(at / 2);
        av::check(av_channel_layout_copy(&block->ch_layout, &codec->ch_layout), "encode sound");
        av::check(av_frame_get_buffer(block.get(), 0), "make room for sound");
        std::memcpy(block->data[0], samples.data(), samples.size_bytes());
        av::encode(*codec, block.get(), take);
    }
    av::encode(*codec, nullptr, take);

    // RFC 9639: the marker, and the header of a last block of 34 bytes that describes the stream.
    // The encoder has now put the length into that.
    std::string file{'f', 'L', 'a', 'C', '\x80', 0, 0, 34};
    file.append(codec->extradata, codec->extradata + codec->extradata_size);
    return file + blocks;
}

}  // namespace clipjury
