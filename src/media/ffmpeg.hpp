// An owner for every FFmpeg object, and the one way to open a file. Only src/media includes this.
#pragma once

#include <atomic>
#include <memory>
#include <string_view>

#include "core/files.hpp"
#include "core/time.hpp"
#include "shims/ffmpeg.hpp"

namespace clipjury::av {

template <typename T, void (*Free)(T**)>
struct FreeThrough {
    void operator()(T* object) const { Free(&object); }
};
template <typename T, void (*Free)(T**)>
using Owner = std::unique_ptr<T, FreeThrough<T, Free>>;

struct FreeScaler {
    void operator()(SwsContext* scaler) const { sws_freeContext(scaler); }
};

using Input = Owner<AVFormatContext, avformat_close_input>;
using Codec = Owner<AVCodecContext, avcodec_free_context>;
using FramePtr = Owner<AVFrame, av_frame_free>;
using Packet = Owner<AVPacket, av_packet_free>;
using Resampler = Owner<SwrContext, swr_free>;
using FilterGraph = Owner<AVFilterGraph, avfilter_graph_free>;
using Scaler = std::unique_ptr<SwsContext, FreeScaler>;

FramePtr new_frame();
Packet new_packet();

// Gives `result` back, or throws Error "cannot OPERATION (FFmpeg's reason)" if it is negative.
int check(int result, std::string_view operation);

// FFmpeg's log names encoders and files, so it would tell a blind rater the model.
void silence_log();

// Opens one local file by its content, whatever its name holds. A format that would open other
// files or the network (a playlist, a concat script) is refused. No error names the file.
Input open_input(const Path& file);

// A whole MP4's index gives every time, and how far H.264 reorders its pictures.
bool index_says_all(const AVFormatContext& input);

// The first stream of that type, cover art apart, or null. The demuxer then skips all others.
AVStream* select_stream(AVFormatContext& input, AVMediaType type);

// What the container says of a track's colour. Take it before looking for tracks, which replaces it
// with what the first frame says, even if that is nothing.
struct ColourTags {
    AVColorSpace matrix = AVCOL_SPC_UNSPECIFIED;
    AVColorPrimaries primaries = AVCOL_PRI_UNSPECIFIED;
    AVColorTransferCharacteristic transfer = AVCOL_TRC_UNSPECIFIED;
    AVColorRange range = AVCOL_RANGE_UNSPECIFIED;

    static ColourTags of(const AVCodecParameters& track);
    // Each sets those that are lacking.
    void fill_in(AVFrame& frame) const;
    void fill_in(AVCodecParameters& track) const;
    void fill_in(AVColorSpace& own_matrix, AVColorPrimaries& own_primaries,
                 AVColorTransferCharacteristic& own_transfer, AVColorRange& own_range) const;
};

// 0 threads is one for each core.
Codec open_decoder(const AVStream& stream, int threads = 1);

// Sets `concealed`, which must outlive the decoder, when that paints over damage. With threads, a
// reordered picture loses its own flag for this, and only the decoder's log tells.
void watch_for_concealment(AVCodecContext& decoder, std::atomic<bool>& concealed);

Time to_time(std::int64_t ticks, AVRational base);

}  // namespace clipjury::av
