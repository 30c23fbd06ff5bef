#include "media/ffmpeg.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <span>

#include "core/error.hpp"
#include "media/limits.hpp"

namespace clipjury::av {
namespace {

// Containers that hold their own pictures. Those that point at other files are not here.
constexpr const char* self_contained_formats =
    "mov,matroska,avi,mpegts,mpeg,mpegvideo,m4v,flv,asf,ogg,mxf,nut,ivf,obu,av1,h264,hevc,dv,"
    "yuv4mpegpipe,gif,apng,gif_pipe,png_pipe,jpeg_pipe,mjpeg,tiff_pipe,bmp_pipe,dpx_pipe,"
    "webp_pipe,ppm_pipe,exr_pipe,wav,mp3,aac,flac";

struct Options {
    AVDictionary* entries = nullptr;
    ~Options() { av_dict_free(&entries); }
};

// Names are no guide: an .mp4 may be WebM, and FFmpeg takes %d or * for a set of files.
const AVInputFormat* format_by_content(const std::string& url) {
    AVIOContext* bytes = nullptr;
    check(avio_open(&bytes, url.c_str(), AVIO_FLAG_READ), "open the file");
    const AVInputFormat* format = nullptr;
    av_probe_input_buffer2(bytes, &format, "", nullptr, 0, 0);
    avio_closep(&bytes);
    return format;
}

// It prints nothing.
void note_concealment(void* from, int /*level*/, const char* format, va_list /*values*/) {
    if (from == nullptr || *static_cast<const AVClass**>(from) != avcodec_get_class()) return;
    void* concealed = static_cast<AVCodecContext*>(from)->opaque;
    if (concealed != nullptr && std::string_view(format).starts_with("concealing"))
        *static_cast<std::atomic<bool>*>(concealed) = true;
}

}  // namespace

FramePtr new_frame() {
    FramePtr frame(av_frame_alloc());
    if (!frame) throw std::bad_alloc();
    return frame;
}

Packet new_packet() {
    Packet packet(av_packet_alloc());
    if (!packet) throw std::bad_alloc();
    return packet;
}

int check(int result, std::string_view operation) {
    if (result >= 0) return result;
    std::array<char, AV_ERROR_MAX_STRING_SIZE> reason{};
    av_strerror(result, reason.data(), reason.size());
    fail("cannot {} ({})", operation, reason.data());
}

void silence_log() {
    static std::once_flag once;
    std::call_once(once, [] {
        av_log_set_level(AV_LOG_QUIET);
        av_log_set_callback(note_concealment);
    });
}

Input open_input(const Path& file) {
    silence_log();
    std::error_code error;
    if (!std::filesystem::exists(file, error)) fail("the file is missing");
    if (!std::filesystem::is_regular_file(file, error)) fail("it is not an ordinary file");
    if (std::filesystem::file_size(file, error) == 0) fail("the file is empty");

    const std::string url = "file:" + file.string();
    const AVInputFormat* format = format_by_content(url);
    if (format == nullptr)
        fail("the file is not a video (a failed download is often a web page or a playlist)");
    if (av_match_list(format->name, self_contained_formats, ',') <= 0) {
        fail("the file is a playlist, a script or another format that clipjury does not open");
    }
    Options options;
    av_dict_set(&options.entries, "protocol_whitelist", "file", 0);
    AVFormatContext* opened = nullptr;
    check(avformat_open_input(&opened, url.c_str(), format, &options.entries),
          "read the file's index, so it may be an unfinished download");
    return Input(opened);
}

bool index_says_all(const AVFormatContext& input) {
    if (!std::string_view(input.iformat->name).starts_with("mov,")) return false;
    const std::span streams(input.streams, input.nb_streams);
    return std::ranges::all_of(streams, [](AVStream* stream) {
        const AVCodecParameters& track = *stream->codecpar;
        return track.codec_type != AVMEDIA_TYPE_VIDEO ||
               (track.codec_id == AV_CODEC_ID_H264 && track.width > 0 && stream->nb_frames > 1);
    });
}

AVStream* select_stream(AVFormatContext& input, AVMediaType type) {
    // A phone stores spatial sound, which FFmpeg cannot decode, beside ordinary sound.
    const auto rank = [](const AVStream* stream) {
        return std::pair(avcodec_find_decoder(stream->codecpar->codec_id) != nullptr,
                         (stream->disposition & AV_DISPOSITION_DEFAULT) != 0);
    };
    const std::span streams(input.streams, input.nb_streams);
    AVStream* chosen = nullptr;
    for (AVStream* stream : streams) {
        const bool cover_art = (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0;
        if (stream->codecpar->codec_type != type || cover_art) continue;
        if (chosen == nullptr || (type == AVMEDIA_TYPE_AUDIO && rank(stream) > rank(chosen)))
            chosen = stream;
    }
    for (AVStream* stream : streams) {
        if (stream != chosen) stream->discard = AVDISCARD_ALL;
    }
    return chosen;
}

ColourTags ColourTags::of(const AVCodecParameters& track) {
    return {track.color_space, track.color_primaries, track.color_trc, track.color_range};
}

void ColourTags::fill_in(AVFrame& frame) const {
    fill_in(frame.colorspace, frame.color_primaries, frame.color_trc, frame.color_range);
}

void ColourTags::fill_in(AVCodecParameters& track) const {
    fill_in(track.color_space, track.color_primaries, track.color_trc, track.color_range);
}

// A ProRes frame that says nothing has 0 in each field, which for a matrix would mean RGB.
void ColourTags::fill_in(AVColorSpace& own_matrix, AVColorPrimaries& own_primaries,
                         AVColorTransferCharacteristic& own_transfer,
                         AVColorRange& own_range) const {
    if (own_matrix == AVCOL_SPC_UNSPECIFIED ||
        (own_matrix == AVCOL_SPC_RGB && matrix != AVCOL_SPC_UNSPECIFIED))
        own_matrix = matrix;
    if (own_primaries == AVCOL_PRI_UNSPECIFIED || own_primaries == AVCOL_PRI_RESERVED0)
        own_primaries = primaries;
    if (own_transfer == AVCOL_TRC_UNSPECIFIED || own_transfer == AVCOL_TRC_RESERVED0)
        own_transfer = transfer;
    if (own_range == AVCOL_RANGE_UNSPECIFIED) own_range = range;
}

Codec open_decoder(const AVStream& stream, int threads) {
    const AVCodecID id = stream.codecpar->codec_id;
    const AVCodec* decoder = nullptr;
    // WebM keeps alpha beside the picture, where only libvpx looks for it.
    const AVDictionaryEntry* alpha = av_dict_get(stream.metadata, "alpha_mode", nullptr, 0);
    if (alpha != nullptr && alpha->value[0] == '1') {
        if (id == AV_CODEC_ID_VP8) decoder = avcodec_find_decoder_by_name("libvpx");
        if (id == AV_CODEC_ID_VP9) decoder = avcodec_find_decoder_by_name("libvpx-vp9");
    }
    if (decoder == nullptr) decoder = avcodec_find_decoder(id);
    if (decoder == nullptr) fail("this FFmpeg has no decoder for the file's codec");

    Codec codec(avcodec_alloc_context3(decoder));
    if (!codec) throw std::bad_alloc();
    check(avcodec_parameters_to_context(codec.get(), stream.codecpar), "set up the decoder");
    codec->pkt_timebase = stream.time_base;
    codec->max_pixels = max_picture_area;
    codec->thread_count = threads;
    check(avcodec_open2(codec.get(), decoder, nullptr), "start the decoder");
    return codec;
}

void watch_for_concealment(AVCodecContext& decoder, std::atomic<bool>& concealed) {
    decoder.opaque = &concealed;
}

Time to_time(std::int64_t ticks, AVRational base) {
    return Time(av_rescale_q(ticks, base, AVRational{1, Time::period::den}));
}

}  // namespace clipjury::av
