// Any file that FFmpeg demuxes.
#include <algorithm>
#include <cstdlib>

#include "core/error.hpp"
#include "media/convert.hpp"
#include "media/decode/linear_light.hpp"
#include "media/decode/packet_check.hpp"
#include "media/decode/source.hpp"
#include "media/ffmpeg.hpp"
#include "media/limits.hpp"

namespace clipjury {
namespace {

// The matrix takes a stored (p, q) to the screen's (m[0] p + m[3] q, m[1] p + m[4] q).
Orientation orientation_of(const std::int32_t* m) {
    if (m == nullptr) return {};
    if (std::llabs(m[1]) > std::llabs(m[0])) return {m[3] < 0, m[1] < 0, true};
    return {m[0] < 0, m[4] < 0, false};
}

// Non-square pixels stretch one side, so that no sample is lost.
Size with_square_pixels(Size stored, AVRational pixel) {
    const double shape = pixel.num > 0 && pixel.den > 0 ? std::clamp(av_q2d(pixel), 0.25, 4.0) : 1;
    if (shape >= 1) return {nearest(stored.width * shape), stored.height};
    return {stored.width, nearest(stored.height / shape)};
}

// Looking for tracks decodes a picture, so the limit must hold there too.
void find_tracks(AVFormatContext& input) {
    std::vector<AVDictionary*> options(input.nb_streams);
    for (AVDictionary*& entries : options) {
        av_dict_set_int(&entries, "max_pixels", max_picture_area, 0);
    }
    const int result = avformat_find_stream_info(&input, options.data());
    for (AVDictionary*& entries : options) av_dict_free(&entries);
    av::check(result, "find the file's tracks");
}

class VideoSource final : public Source {
public:
    VideoSource(Path file, int threads) : file_(std::move(file)), input_(av::open_input(file_)) {
        std::vector<av::ColourTags> tags(input_->nb_streams);
        for (unsigned i = 0; i < input_->nb_streams; ++i) {
            const AVCodecParameters& stream = *input_->streams[i]->codecpar;
            tags[i] = av::ColourTags::of(stream);
            if (std::max(stream.width, stream.height) > max_picture_side) {
                fail("the picture is larger than the limit of {} pixels a side", max_picture_side);
            }
        }
        // It would decode the key frame twice, which is a third of the wait for a first picture.
        if (!av::index_says_all(*input_)) find_tracks(*input_);
        stream_ = av::select_stream(*input_, AVMEDIA_TYPE_VIDEO);
        if (stream_ == nullptr) fail("the file has no picture");
        if (stream_->codecpar->width == 0) {
            fail("the picture is damaged, or larger than the limit of {} pixels a side",
                 max_picture_side);
        }
        if (stream_->index < std::ssize(tags))
            colour_tags_ = tags[static_cast<std::size_t>(stream_->index)];
        codec_ = av::open_decoder(*stream_, threads);
        if (threads != 1) av::watch_for_concealment(*codec_, concealed_);
    }

    // On an input of its own, so that decoding starts from a file that was never moved.
    PacketTable read_table() override {
        const av::Input scan = av::open_input(file_);
        const av::Packet packet = av::new_packet();
        PacketCheck check(*scan->iformat, *stream_->codecpar);
        std::vector<PacketTable::Row> rows;
        Time last_end{};
        while (std::ssize(rows) <= max_clip_frames && read_packet(*scan, *packet)) {
            if (packet->pts != AV_NOPTS_VALUE) {
                const AVRational base = scan->streams[packet->stream_index]->time_base;
                last_end = std::max(
                    last_end, av::to_time(packet->pts, base) + av::to_time(packet->duration, base));
            }
            if (packet->stream_index != stream_->index) continue;
            check.add(*packet);
            if (!is_hidden(*packet, stream_->codecpar->codec_id)) {
                rows.push_back({stamp_of(packet->pts, packet->duration),
                                (packet->flags & AV_PKT_FLAG_KEY) != 0});
            }
        }
        const auto start_of = [](const PacketTable::Row& row) { return row.stamp.start; };
        const bool timed = std::ranges::count(rows, std::optional<Time>(), start_of) == 0;
        if (timed) {
            std::ranges::sort(rows, {}, start_of);
        } else {
            for (PacketTable::Row& row : rows) row.stamp.start.reset();
        }
        damaged_ = damaged_ || ends_early(*scan, last_end, std::ssize(rows));
        const bool distinct = timed && std::ranges::adjacent_find(rows, {}, start_of) == rows.end();
        return {std::move(rows), distinct && !damaged_ && check.passed()};
    }

    std::optional<SourcePicture> next(std::optional<Time> needed) override {
        for (;;) {
            const int result = avcodec_receive_frame(codec_.get(), frame_.get());
            if (result >= 0) return take_frame();
            if (result == AVERROR_EOF) return std::nullopt;
            if (result == AVERROR(ENOMEM)) throw std::bad_alloc();
            if (result != AVERROR(EAGAIN)) damaged_ = true;
            if (!draining_) {
                feed(needed);
            } else if (++errors_while_draining_ > max_errors_while_draining) {
                return std::nullopt;
            }
        }
    }

    bool seek(Time start) override {
        const std::int64_t ticks =
            av_rescale_q(start.count(), AVRational{1, Time::period::den}, stream_->time_base);
        // FFmpeg 9's HEVC decoder keeps the pictures that it had ready, even through a flush.
        while (avcodec_receive_frame(codec_.get(), frame_.get()) >= 0) continue;
        avcodec_flush_buffers(codec_.get());
        draining_ = held_ = false;
        errors_while_draining_ = 0;
        return av_seek_frame(input_.get(), stream_->index, ticks, AVSEEK_FLAG_BACKWARD) >= 0;
    }

    [[nodiscard]] bool damaged() const override { return damaged_ || concealed_; }

private:
    static constexpr int max_errors_while_draining = 64;

    // The demuxers of these files stop at a cut without an error, so the header must tell.
    [[nodiscard]] bool ends_early(AVFormatContext& scan, Time last_end, std::int64_t frames) const {
        const std::string_view format = scan.iformat->name;
        if (format.starts_with("mov")) {
            const int entries = avformat_index_get_entries_count(stream_);
            const AVIndexEntry* last = avformat_index_get_entry(stream_, entries - 1);
            return last != nullptr && last->pos + last->size > avio_size(scan.pb);
        }
        if (format.starts_with("matroska") && scan.duration > 0) {
            const Time frame = stamp_of(AV_NOPTS_VALUE, 0).duration;
            return last_end + 2 * frame + std::chrono::milliseconds(100) <
                   av::to_time(scan.duration, AVRational{1, AV_TIME_BASE});
        }
        if (format == "gif") {  // It ends with a semicolon, or with the zero that comes before.
            avio_seek(scan.pb, avio_size(scan.pb) - 1, SEEK_SET);
            const int last = avio_r8(scan.pb);
            return last != ';' && last != 0;
        }
        return (format == "ivf" || format == "apng") && frames < stream_->nb_frames;
    }

    bool read_packet(AVFormatContext& input, AVPacket& packet) {
        av_packet_unref(&packet);
        const int result = av_read_frame(&input, &packet);
        if ((result < 0 && result != AVERROR_EOF) || (packet.flags & AV_PKT_FLAG_CORRUPT) != 0) {
            damaged_ = true;
        }
        return result >= 0;
    }

    void feed(std::optional<Time> needed) {
        while (!held_ && !draining_) {
            draining_ = !read_packet(*input_, *packet_);
            held_ = !draining_ && packet_->stream_index == stream_->index && packet_->size > 0;
        }
        // Leaving out frames that nothing refers to nearly halves a run-up.
        const auto start = stamp_of(packet_->pts, 0).start;
        const bool spare = held_ && needed && start && *start < *needed;
        // The decoder would skip it too, but only after it had taken one of the threads' turns.
        if (spare && is_disposable(*packet_, *stream_->codecpar)) {
            held_ = false;
            return;
        }
        codec_->skip_frame = spare ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
        const int result = avcodec_send_packet(codec_.get(), held_ ? packet_.get() : nullptr);
        held_ = held_ && result == AVERROR(EAGAIN);
        if (result < 0 && !held_) damaged_ = true;
    }

    [[nodiscard]] FrameStamp stamp_of(std::int64_t start, std::int64_t duration) const {
        FrameStamp stamp;
        if (start != AV_NOPTS_VALUE) stamp.start = av::to_time(start, stream_->time_base);
        const AVRational rate = av_guess_frame_rate(input_.get(), stream_, nullptr);
        if (rate.num > 0 && rate.den > 0) stamp.duration = av::to_time(1, av_inv_q(rate));
        // A duration of one tick is the container's rounding or padding, not the frame's length.
        if (duration <= 1) return stamp;
        // In milliseconds, the track's rate is the more exact of two that agree.
        const Time stated = av::to_time(duration, stream_->time_base);
        const Time tick = av::to_time(1, stream_->time_base);
        if (tick != std::chrono::milliseconds(1) ||
            std::chrono::abs(stated - stamp.duration) >= tick)
            stamp.duration = stated;
        return stamp;
    }

    SourcePicture take_frame() {
        if (frame_->decode_error_flags != 0) damaged_ = true;
        colour_tags_.fill_in(*frame_);
        const av::FramePtr shown =
            codec_->codec_id == AV_CODEC_ID_EXR ? linear_to_display(*frame_) : nullptr;
        Picture picture = converter_.planar(shown ? *shown : *frame_);
        const AVFrameSideData* turn =
            av_frame_get_side_data(frame_.get(), AV_FRAME_DATA_DISPLAYMATRIX);
        picture.orientation =
            orientation_of(turn != nullptr ? reinterpret_cast<const std::int32_t*>(turn->data)
                                           : shims::display_matrix(*stream_));
        picture.display = picture.orientation.turned(with_square_pixels(
            picture.size(), av_guess_sample_aspect_ratio(input_.get(), stream_, frame_.get())));
        // With intra refresh a predicted picture is called a key frame, and is whole only later.
        const bool predicted =
            frame_->pict_type == AV_PICTURE_TYPE_P || frame_->pict_type == AV_PICTURE_TYPE_B;
        // libvpx does not say, and a seek then lands on the key frame before.
        const bool key = shims::is_key_frame(*frame_) || frame_->pict_type == AV_PICTURE_TYPE_NONE;
        return {std::move(picture),
                stamp_of(frame_->best_effort_timestamp, shims::frame_duration(*frame_)),
                frame_->pts != AV_NOPTS_VALUE && frame_->pts == frame_->best_effort_timestamp,
                key && !predicted};
    }

    Path file_;
    av::Input input_;
    AVStream* stream_ = nullptr;
    av::ColourTags colour_tags_;
    std::atomic<bool> concealed_ = false;
    av::Codec codec_;
    av::Packet packet_ = av::new_packet();
    av::FramePtr frame_ = av::new_frame();
    PictureConverter converter_;
    bool held_ = false;  // `packet_` has been read and not yet taken by the decoder.
    bool draining_ = false;
    bool damaged_ = false;
    int errors_while_draining_ = 0;
};

}  // namespace

std::unique_ptr<Source> open_video_source(const Path& file, int threads) {
    return std::make_unique<VideoSource>(file, threads);
}

}  // namespace clipjury
