#include "media/encode/output.hpp"

#include <algorithm>
#include <new>

namespace clipjury::av {

void Output::Close::operator()(AVFormatContext* context) const {
    avio_closep(&context->pb);
    avformat_free_context(context);
}

Output::Output(const Path& file, const char* format) {
    silence_log();
    const std::string url = "file:" + file.string();
    AVFormatContext* context = nullptr;
    check(avformat_alloc_output_context2(&context, nullptr, format, url.c_str()),
          "set up the output");
    context_.reset(context);
    context->flags |= AVFMT_FLAG_BITEXACT;
    // Packets are written as they are given; the muxer would otherwise merge some VP9 ones.
    context->flags &= ~AVFMT_FLAG_AUTO_BSF;
    check(avio_open(&context->pb, url.c_str(), AVIO_FLAG_WRITE), "create the output file");
}

AVStream& Output::add_stream(AVRational time_base) {
    AVStream* stream = avformat_new_stream(context_.get(), nullptr);
    if (stream == nullptr) throw std::bad_alloc();
    stream->time_base = time_base;
    return *stream;
}

AVStream& Output::add_stream(const AVCodecContext& encoder) {
    AVStream& stream = add_stream(encoder.time_base);
    check(avcodec_parameters_from_context(stream.codecpar, &encoder), "set up the output");
    stream.sample_aspect_ratio = encoder.sample_aspect_ratio;
    stream.avg_frame_rate = encoder.framerate;
    return stream;
}

void Output::set_comment(const std::string& text) {
    check(av_dict_set(&context_->metadata, "comment", text.c_str(), 0), "set up the output");
}

void Output::start(const std::string& options) {
    check(av_set_options_string(context_->priv_data, options.c_str(), "=", ":"),
          "set up the output");
    check(avformat_write_header(context_.get(), nullptr), "start the output file");
}

void Output::write(AVPacket& packet, AVRational time_base, const AVStream& stream) {
    av_packet_rescale_ts(&packet, time_base, stream.time_base);
    packet.stream_index = stream.index;
    check(av_interleaved_write_frame(context_.get(), &packet), "write the output file");
}

void Output::finish() {
    check(av_write_trailer(context_.get()), "finish the output file");
    check(avio_closep(&context_->pb), "finish the output file");
}

Codec new_encoder(const AVCodec* encoder) {
    if (encoder == nullptr) return nullptr;
    silence_log();
    Codec codec(avcodec_alloc_context3(encoder));
    if (!codec) throw std::bad_alloc();
    codec->flags |= AV_CODEC_FLAG_BITEXACT | AV_CODEC_FLAG_GLOBAL_HEADER;
    return codec;
}

void encode(AVCodecContext& encoder, const AVFrame* frame,
            const std::function<void(AVPacket&)>& take) {
    check(avcodec_send_frame(&encoder, frame), "encode");
    const Packet packet = new_packet();
    while (true) {
        const int result = avcodec_receive_packet(&encoder, packet.get());
        if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) return;
        check(result, "encode");
        take(*packet);
    }
}

void copy_display_data(const AVStream& from, AVStream& to) {
    for (const auto type : {AV_PKT_DATA_DISPLAYMATRIX, AV_PKT_DATA_MASTERING_DISPLAY_METADATA,
                            AV_PKT_DATA_CONTENT_LIGHT_LEVEL, AV_PKT_DATA_ICC_PROFILE}) {
        const auto data = shims::side_data(from, type);
        if (data.empty()) continue;
        std::uint8_t* copy = shims::new_side_data(to, type, data.size());
        if (copy == nullptr) throw std::bad_alloc();
        std::ranges::copy(data, copy);
    }
}

}  // namespace clipjury::av
