#include "media/encode/encoder.hpp"

#include <vector>

#include "core/error.hpp"
#include "media/encode/output.hpp"
#include "media/scaler.hpp"

namespace clipjury {
namespace {

av::Codec open_h264_encoder(const Mp4Settings& settings) {
    const auto [width, height] = settings.size;
    if (width <= 0 || height <= 0 || width % 2 != 0 || height % 2 != 0) {
        fail("cannot encode pictures of {}x{}: H.264 needs an even width and height", width,
             height);
    }
    av::Codec codec = av::new_encoder(avcodec_find_encoder_by_name("libx264"));
    if (!codec) fail("this FFmpeg cannot write H.264; install one that was built with libx264");
    codec->width = width;
    codec->height = height;
    codec->sample_aspect_ratio = {1, 1};
    codec->pix_fmt = AV_PIX_FMT_YUV420P;
    codec->color_range = AVCOL_RANGE_MPEG;
    codec->colorspace = AVCOL_SPC_BT709;
    codec->color_primaries = AVCOL_PRI_BT709;
    codec->color_trc = AVCOL_TRC_BT709;
    av_reduce(&codec->time_base.num, &codec->time_base.den, settings.frame_length.count(),
              Time::period::den, Time::period::den);
    codec->framerate = av_inv_q(codec->time_base);
    codec->gop_size = settings.keyframe_interval;
    codec->thread_count = settings.threads;
    av_opt_set(codec->priv_data, "preset", settings.preset.c_str(), 0);
    av_opt_set(codec->priv_data, "x264-params", ("scenecut=0:" + settings.x264_options).c_str(), 0);
    av_opt_set_double(codec->priv_data, "crf", settings.quality, 0);
    av::check(avcodec_open2(codec.get(), nullptr, nullptr), "start the H.264 encoder");
    return codec;
}

av::Codec open_aac_encoder(const Mp4Settings& settings) {
    av::Codec codec = av::new_encoder(avcodec_find_encoder_by_name("aac"));
    if (!codec) fail("this FFmpeg cannot write AAC; install a full build of it");
    codec->sample_fmt = AV_SAMPLE_FMT_FLTP;
    codec->sample_rate = settings.sample_rate;
    codec->time_base = {1, settings.sample_rate};
    av_channel_layout_default(&codec->ch_layout, settings.channels);
    codec->bit_rate = std::int64_t{96'000} * settings.channels;
    // At this bit rate the default search sounds no better, and takes several times as long.
    av_opt_set(codec->priv_data, "aac_coder", "fast", 0);
    av::check(avcodec_open2(codec.get(), nullptr, nullptr), "start the AAC encoder");
    return codec;
}

}  // namespace

struct Mp4Encoder::State {
    State(const Path& target, const Mp4Settings& settings)
        : file(target),
          video(open_h264_encoder(settings)),
          audio(settings.sample_rate > 0 ? open_aac_encoder(settings) : nullptr),
          output(file.path(), "mp4"),
          video_stream(&output.add_stream(*video)),
          audio_stream(audio ? &output.add_stream(*audio) : nullptr) {
        picture->format = video->pix_fmt;
        picture->width = video->width;
        picture->height = video->height;
        av::check(av_frame_get_buffer(picture.get(), 0), "make room for a picture");
        if (!settings.comment.empty()) output.set_comment(settings.comment);
        output.start("movflags=+faststart");
    }

    // The encoder may still hold the last picture.
    AVFrame& writable_picture() {
        av::check(av_frame_make_writable(picture.get()), "make room for a picture");
        picture->pts = frames++;
        return *picture;
    }

    void send_picture(const AVFrame* frame) {
        av::encode(*video, frame, [&](AVPacket& packet) {
            packet.duration = 1;
            output.write(packet, video->time_base, *video_stream);
        });
    }

    void send_sound(const AVFrame* frame) {
        av::encode(*audio, frame, [&](AVPacket& packet) {
            output.write(packet, audio->time_base, *audio_stream);
        });
    }

    void send_block(std::span<const float> interleaved) {
        const int channels = audio->ch_layout.nb_channels;
        const av::FramePtr block = av::new_frame();
        block->format = audio->sample_fmt;
        block->sample_rate = audio->sample_rate;
        block->nb_samples = static_cast<int>(interleaved.size()) / channels;
        block->pts = samples;
        av::check(av_channel_layout_copy(&block->ch_layout, &audio->ch_layout), "encode sound");
        av::check(av_frame_get_buffer(block.get(), 0), "make room for sound");
        for (int i = 0; i < block->nb_samples * channels; ++i) {
            reinterpret_cast<float*>(block->extended_data[i % channels])[i / channels] =
                interleaved[static_cast<std::size_t>(i)];
        }
        samples += block->nb_samples;
        send_sound(block.get());
    }

    PendingFile file;
    av::Codec video;
    av::Codec audio;
    av::Output output;
    AVStream* video_stream;
    AVStream* audio_stream;
    av::FramePtr picture = av::new_frame();
    PixelScaler from_rgb;
    std::vector<float> waiting;  // AAC takes whole blocks, except at the end.
    std::int64_t frames = 0;
    std::int64_t samples = 0;
};

Mp4Encoder::Mp4Encoder(const Path& file, const Mp4Settings& settings)
    : state_(std::make_unique<State>(file, settings)) {}

Mp4Encoder::~Mp4Encoder() = default;

void Mp4Encoder::add_rgb(PixelRows pixels) {
    AVFrame& picture = state_->writable_picture();
    const Size size{picture.width, picture.height};
    const std::array<const std::uint8_t*, 4> planes{pixels.data};
    const std::array<int, 4> strides{pixels.stride};
    state_->from_rgb.run(
        {.from = {size, AV_PIX_FMT_0RGB32}, .to = {size, AV_PIX_FMT_YUV420P}, .rgb_to_bt709 = true},
        planes.data(), strides.data(), picture.data, picture.linesize);
    state_->send_picture(&picture);
}

void Mp4Encoder::add_yuv(const std::array<PixelRows, 3>& planes) {
    AVFrame& picture = state_->writable_picture();
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const int shrink = i == 0 ? 1 : 2;
        av_image_copy_plane(picture.data[i], picture.linesize[i], planes[i].data, planes[i].stride,
                            picture.width / shrink, picture.height / shrink);
    }
    state_->send_picture(&picture);
}

void Mp4Encoder::add_sound(std::span<const float> samples) {
    if (!state_->audio) throw std::logic_error("sound for an encoder that has no sample rate");
    std::vector<float>& waiting = state_->waiting;
    waiting.insert(waiting.end(), samples.begin(), samples.end());
    const std::size_t block = static_cast<std::size_t>(state_->audio->frame_size) *
                              static_cast<std::size_t>(state_->audio->ch_layout.nb_channels);
    std::span<const float> rest = waiting;
    for (; rest.size() >= block; rest = rest.subspan(block)) state_->send_block(rest.first(block));
    waiting.erase(waiting.begin(), waiting.end() - std::ssize(rest));
}

void Mp4Encoder::finish() {
    if (state_->frames == 0) fail("cannot write a video with no pictures");
    state_->send_picture(nullptr);
    if (state_->audio) {
        if (!state_->waiting.empty()) state_->send_block(state_->waiting);
        state_->send_sound(nullptr);
    }
    state_->output.finish();
    state_->file.commit();
}

}  // namespace clipjury
