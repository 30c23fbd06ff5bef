// The tracks of tracks.hpp that keep their packets.
#include <utility>

#include "media/strip/bitstream.hpp"
#include "media/strip/tracks.hpp"

namespace clipjury::strip {
namespace {

// Field by field, because a whole copy would bring along whatever the demuxer had attached.
void copy_format(const AVCodecParameters& from, AVCodecParameters& to) {
    to.codec_type = from.codec_type;
    to.codec_id = from.codec_id;
    // ProRes has its flavour in the tag alone.
    if (from.codec_id == AV_CODEC_ID_PRORES) to.codec_tag = from.codec_tag;
    to.format = from.format;
    to.profile = from.profile;
    to.level = from.level;
    to.bits_per_coded_sample = from.bits_per_coded_sample;
    to.width = from.width;
    to.height = from.height;
    to.field_order = from.field_order;
    to.color_range = from.color_range;
    to.color_space = from.color_space;
    to.color_primaries = from.color_primaries;
    to.color_trc = from.color_trc;
    to.chroma_location = from.chroma_location;
    to.video_delay = from.video_delay;
    to.sample_rate = from.sample_rate;
    to.frame_size = from.frame_size;
    if (from.codec_type == AVMEDIA_TYPE_AUDIO) {
        av::check(av_channel_layout_copy(&to.ch_layout, &from.ch_layout), "copy the sound");
    }
}

// Packets that an edit list hid, and AAC's priming, fall before time 0. The MP4 muxer then writes
// an edit list that hides them again.
class CopiedTrack : public TrackWriter {
public:
    CopiedTrack(const Path& file, AVMediaType type, Time start, std::optional<PictureFacts> facts)
        : reader_(file, type, facts ? Look::container : Look::codec),
          format_(facts ? *facts->track : reader_),
          cleaner_(*format_.stream().codecpar),
          start_(start),
          pictures_(std::move(facts)) {}

    [[nodiscard]] Time start() const override { return start_; }
    [[nodiscard]] AVRational time_base() const override { return reader_.stream().time_base; }

    void add_to(av::Output& output) override {
        const AVStream& source = format_.stream();
        stream_ = &output.add_stream(time_base());
        copy_format(*source.codecpar, *stream_->codecpar);
        cleaner_.write_header(*stream_->codecpar);
        if (!pictures_) return;
        stream_->codecpar->color_space = pictures_->appearance.matrix;
        stream_->sample_aspect_ratio = format_.pixel_aspect();
        stream_->codecpar->sample_aspect_ratio = format_.pixel_aspect();
        stream_->avg_frame_rate = source.avg_frame_rate;
        av::copy_display_data(source, *stream_);
        if (pictures_->appearance.separate_alpha) {
            av_dict_set(&stream_->metadata, "alpha_mode", "1", 0);
        }
    }

    std::optional<Time> write_some(av::Output& output, Time origin) override {
        const AVPacket* original = reader_.next_packet();
        if (original == nullptr || (pictures_ && written_ == pictures_->decode_times.size())) {
            return std::nullopt;
        }
        const av::Packet packet = cleaner_.clean(*original);
        if (pictures_) {
            packet->dts = pictures_->decode_times[written_];
        } else if (written_ > 0 && packet->pts <= last_time_) {
            // The muxer would refuse this. The comparison of the copy decides if it mattered.
            packet->dts = packet->pts = last_time_ + 1;
        }
        ++written_;
        last_time_ = packet->dts;
        packet->pts -= ticks_of(origin, time_base());
        packet->dts -= ticks_of(origin, time_base());
        output.write(*packet, time_base(), *stream_);
        return av::to_time(last_time_, time_base());
    }

private:
    TrackReader reader_;
    const TrackReader& format_;  // One that has heard from the codec.
    BitstreamCleaner cleaner_;
    Time start_;
    std::optional<PictureFacts> pictures_;
    AVStream* stream_ = nullptr;
    std::size_t written_ = 0;
    std::int64_t last_time_ = 0;
};

}  // namespace

std::unique_ptr<TrackWriter> copied_pictures(const Path& file, const PictureFacts& facts) {
    return std::make_unique<CopiedTrack>(file, AVMEDIA_TYPE_VIDEO, facts.shown.front(), facts);
}

std::unique_ptr<TrackWriter> copied_sound(const Path& file, const SoundFacts& facts) {
    return std::make_unique<CopiedTrack>(file, AVMEDIA_TYPE_AUDIO, facts.start, std::nullopt);
}

}  // namespace clipjury::strip
