// The tracks of tracks.hpp that are decoded, and stored again without loss.
#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "media/limits.hpp"
#include "media/scaler.hpp"
#include "media/strip/bitstream.hpp"
#include "media/strip/tracks.hpp"

namespace clipjury::strip {
namespace {

// A format that the lossless encoders take, and that holds every value of `format`.
AVPixelFormat storage_format(AVPixelFormat format) {
    const AVPixFmtDescriptor& from = *av_pix_fmt_desc_get(format);
    const bool alpha = (from.flags & AV_PIX_FMT_FLAG_ALPHA) != 0;
    if ((from.flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL)) != 0) {
        if (from.comp[0].depth <= 8) return alpha ? AV_PIX_FMT_RGB32 : AV_PIX_FMT_0RGB32;
        if ((from.flags & AV_PIX_FMT_FLAG_PLANAR) != 0) return format;
        return alpha ? AV_PIX_FMT_GBRAP16 : AV_PIX_FMT_GBRP16;
    }
    switch (format) {
        case AV_PIX_FMT_YUVJ420P:
        case AV_PIX_FMT_NV12:
        case AV_PIX_FMT_NV21: return AV_PIX_FMT_YUV420P;
        case AV_PIX_FMT_YUVJ422P:
        case AV_PIX_FMT_UYVY422:
        case AV_PIX_FMT_YUYV422: return AV_PIX_FMT_YUV422P;
        case AV_PIX_FMT_YUVJ444P: return AV_PIX_FMT_YUV444P;
        default: return format;
    }
}

class LosslessPictures : public TrackWriter {
public:
    LosslessPictures(const Path& file, AVColorSpace matrix)
        : reader_(file, AVMEDIA_TYPE_VIDEO), frame_(reader_.next_frame()), matrix_(matrix) {
        if (frame_ == nullptr) fail("no picture in the file can be decoded");
        source_format_ = static_cast<AVPixelFormat>(frame_->format);
        start_ =
            frame_->best_effort_timestamp == AV_NOPTS_VALUE ? 0 : frame_->best_effort_timestamp;
        // H.264 is far smaller, and carries its own colour tags. FFV1 takes what it cannot.
        const bool planar_yuv = av_pix_fmt_count_planes(storage_format(source_format_)) == 3;
        if (!(planar_yuv && open_encoder("libx264")) && !open_encoder("ffv1")) {
            fail("its pictures cannot be stored without loss; export it as H.264 first");
        }
    }

    [[nodiscard]] Time start() const override { return av::to_time(start_, time_base()); }
    [[nodiscard]] AVRational time_base() const override { return reader_.stream().time_base; }
    [[nodiscard]] bool needs_matroska() const override {
        const bool rgb = (av_pix_fmt_desc_get(encoder_->pix_fmt)->flags & AV_PIX_FMT_FLAG_RGB) != 0;
        return encoder_->codec_id == AV_CODEC_ID_FFV1 && !rgb &&
               encoder_->color_range == AVCOL_RANGE_JPEG;
    }

    void add_to(av::Output& output) override {
        stream_ = &output.add_stream(*encoder_);
        cleaner_.emplace(*stream_->codecpar);
        cleaner_->write_header(*stream_->codecpar);
        av::copy_display_data(reader_.stream(), *stream_);
    }

    std::optional<Time> write_some(av::Output& output, Time origin) override {
        const auto write = [&](AVPacket& packet) {
            const auto length = lengths_.extract(packet.pts);
            packet.duration = length ? length.mapped() : 0;
            output.write(*cleaner_->clean(packet), time_base(), *stream_);
        };
        if (frame_ == nullptr) {
            av::encode(*encoder_, nullptr, write);
            return std::nullopt;
        }
        // AVI and raw streams give some pictures no time.
        const std::int64_t stated = frame_->best_effort_timestamp;
        time_ = !time_ ? start_ : stated > *time_ ? stated : *time_ + length_;
        if (shims::frame_duration(*frame_) > 0) length_ = shims::frame_duration(*frame_);
        const av::FramePtr picture = bare_picture();
        picture->pts = *time_ - ticks_of(origin, time_base());
        lengths_[picture->pts] = length_;
        av::encode(*encoder_, picture.get(), write);
        frame_ = reader_.next_frame();
        return av::to_time(*time_, time_base());
    }

private:
    bool open_encoder(const char* name) {
        encoder_ = av::new_encoder(avcodec_find_encoder_by_name(name));
        if (!encoder_) return false;
        encoder_->width = frame_->width;
        encoder_->height = frame_->height;
        encoder_->pix_fmt = storage_format(source_format_);
        encoder_->sample_aspect_ratio = reader_.pixel_aspect();
        encoder_->color_range = frame_->color_range;
        encoder_->colorspace =
            frame_->colorspace == AVCOL_SPC_UNSPECIFIED ? matrix_ : frame_->colorspace;
        encoder_->color_primaries = frame_->color_primaries;
        encoder_->color_trc = frame_->color_trc;
        encoder_->chroma_sample_location = frame_->chroma_location;
        encoder_->time_base = time_base();
        encoder_->framerate = reader_.stream().avg_frame_rate;
        if (encoder_->codec_id == AV_CODEC_ID_H264) {
            av_opt_set(encoder_->priv_data, "preset", "veryfast", 0);
            av_opt_set_int(encoder_->priv_data, "qp", 0, 0);
        }
        return avcodec_open2(encoder_.get(), nullptr, nullptr) >= 0;
    }

    // The pixels alone: an encoder would write the frame's side data out again.
    av::FramePtr bare_picture() {
        const int width = encoder_->width;
        const int height = encoder_->height;
        if (frame_->width != width || frame_->height != height ||
            frame_->format != source_format_) {
            fail("its pictures change size or format part-way; export it at one size first");
        }
        // Under its own name, a JPEG format would have its range converted.
        const bool renamed = std::string_view(av_get_pix_fmt_name(source_format_)).contains("yuvj");
        const AVPixelFormat from = renamed ? encoder_->pix_fmt : source_format_;
        av::FramePtr picture = repacker_.to_frame(
            {{{width, height}, from}, {{width, height}, encoder_->pix_fmt}, SWS_POINT},
            frame_->data, frame_->linesize);
        picture->sample_aspect_ratio = encoder_->sample_aspect_ratio;
        return picture;
    }

    TrackReader reader_;
    const AVFrame* frame_;  // The next to be written.
    AVColorSpace matrix_;
    AVPixelFormat source_format_ = AV_PIX_FMT_NONE;
    av::Codec encoder_;
    PixelScaler repacker_;
    std::optional<BitstreamCleaner> cleaner_;
    AVStream* stream_ = nullptr;
    std::int64_t start_ = 0;
    std::optional<std::int64_t> time_;
    std::int64_t length_ = 1;
    std::map<std::int64_t, std::int64_t> lengths_;  // By time, for pictures inside the encoder.
};

// Plain PCM. Lossy codecs decode to floating point, which FLAC and ALAC cannot hold exactly.
class LosslessSound : public TrackWriter {
public:
    LosslessSound(const Path& file, const SoundFacts& facts)
        : reader_(file, AVMEDIA_TYPE_AUDIO), frame_(reader_.next_frame()), facts_(facts) {
        if (frame_ == nullptr) fail("the file changed while it was being read");
        format_ = av_get_packed_sample_fmt(static_cast<AVSampleFormat>(frame_->format));
    }

    [[nodiscard]] Time start() const override { return facts_.start; }
    [[nodiscard]] AVRational time_base() const override { return {1, facts_.sample_rate}; }

    void add_to(av::Output& output) override {
        stream_ = &output.add_stream(time_base());
        AVCodecParameters& codec = *stream_->codecpar;
        codec.codec_type = AVMEDIA_TYPE_AUDIO;
        codec.codec_id = av_get_pcm_codec(format_, -1);
        codec.format = format_;
        codec.sample_rate = facts_.sample_rate;
        av::check(av_channel_layout_copy(&codec.ch_layout, &frame_->ch_layout), "copy the sound");
        codec.bits_per_coded_sample = 8 * av_get_bytes_per_sample(format_);
        codec.block_align = codec.ch_layout.nb_channels * av_get_bytes_per_sample(format_);
    }

    std::optional<Time> write_some(av::Output& output, Time origin) override {
        if (frame_ == nullptr) return std::nullopt;
        const std::int64_t gap = samples_missing();
        const av::Packet packet = gap > 0 ? silence(gap) : interleaved();
        packet->pts = packet->dts = ticks_of(facts_.start - origin, time_base()) + samples_;
        packet->duration = packet->size / stream_->codecpar->block_align;
        packet->flags = AV_PKT_FLAG_KEY;
        samples_ += packet->duration;
        output.write(*packet, time_base(), *stream_);
        if (gap == 0) frame_ = reader_.next_frame();
        return facts_.start + av::to_time(samples_, time_base());
    }

private:
    // PCM has no times of its own, so a gap becomes the silence that is played for it. Less than
    // 20 ms is a container's rounding.
    [[nodiscard]] std::int64_t samples_missing() const {
        if (frame_->best_effort_timestamp == AV_NOPTS_VALUE) return 0;
        const Time due = av::to_time(frame_->best_effort_timestamp, reader_.stream().time_base);
        if (due - facts_.start > max_clip_length) fail("the sound is longer than one hour");
        const std::int64_t gap = ticks_of(due - facts_.start, time_base()) - samples_;
        return gap > facts_.sample_rate / 50 ? std::min<std::int64_t>(gap, facts_.sample_rate) : 0;
    }

    [[nodiscard]] av::Packet silence(std::int64_t samples) const {
        av::Packet packet = av::new_packet();
        const int count = static_cast<int>(samples);
        av::check(av_new_packet(packet.get(), count * stream_->codecpar->block_align),
                  "copy the sound");
        av_samples_set_silence(&packet->data, 0, count, stream_->codecpar->ch_layout.nb_channels,
                               format_);
        return packet;
    }

    [[nodiscard]] av::Packet interleaved() const {
        const auto format = static_cast<AVSampleFormat>(frame_->format);
        const int channels = stream_->codecpar->ch_layout.nb_channels;
        if (av_get_packed_sample_fmt(format) != format_ ||
            frame_->sample_rate != facts_.sample_rate ||
            frame_->ch_layout.nb_channels != channels) {
            fail("its sound changes format part-way; export it again first");
        }
        const int planes = av_sample_fmt_is_planar(format) != 0 ? channels : 1;
        const std::ptrdiff_t run = stream_->codecpar->block_align / planes;
        av::Packet packet = av::new_packet();
        av::check(av_new_packet(packet.get(), frame_->nb_samples * stream_->codecpar->block_align),
                  "copy the sound");
        std::uint8_t* to = packet->data;
        for (int sample = 0; sample < frame_->nb_samples; ++sample) {
            for (int plane = 0; plane < planes; ++plane) {
                to = std::copy_n(frame_->extended_data[plane] + sample * run, run, to);
            }
        }
        return packet;
    }

    TrackReader reader_;
    const AVFrame* frame_;  // The next to be written.
    SoundFacts facts_;
    AVSampleFormat format_ = AV_SAMPLE_FMT_NONE;
    AVStream* stream_ = nullptr;
    std::int64_t samples_ = 0;
};

}  // namespace

std::unique_ptr<TrackWriter> lossless_pictures(const Path& file, AVColorSpace matrix) {
    return std::make_unique<LosslessPictures>(file, matrix);
}

std::unique_ptr<TrackWriter> lossless_sound(const Path& file, const SoundFacts& facts) {
    return std::make_unique<LosslessSound>(file, facts);
}

}  // namespace clipjury::strip
