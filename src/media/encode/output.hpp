// Writing through FFmpeg: a muxer and its file, and the encoding loop. Only src/media includes
// this.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "media/ffmpeg.hpp"

namespace clipjury::av {

// A container with no dates, no tags of its own and no FFmpeg version in it.
class Output {
public:
    // `format` is a muxer's name, such as "mp4": the file's own name plays no part.
    Output(const Path& file, const char* format);

    AVStream& add_stream(AVRational time_base);
    // A stream for the packets of an open encoder.
    AVStream& add_stream(const AVCodecContext& encoder);

    void set_comment(const std::string& text);

    // Follows the last add_stream(). `options` are the muxer's, as "key=value:key=value".
    void start(const std::string& options = {});
    // Takes the packet's contents. Its times are in `time_base`.
    void write(AVPacket& packet, AVRational time_base, const AVStream& stream);
    void finish();

private:
    struct Close {
        void operator()(AVFormatContext* context) const;
    };
    std::unique_ptr<AVFormatContext, Close> context_;
};

// An encoder to fill in and open. It writes no FFmpeg version, and its headers stand apart from its
// packets. Null if `encoder` is.
Codec new_encoder(const AVCodec* encoder);

// Gives `take` each packet that is ready after `frame`. A null frame ends the stream.
void encode(AVCodecContext& encoder, const AVFrame* frame,
            const std::function<void(AVPacket&)>& take);

// Copies the rotation, the HDR levels and the ICC profile, which a container holds beside the
// pictures.
void copy_display_data(const AVStream& from, AVStream& to);

}  // namespace clipjury::av
