#include "media/strip/reader.hpp"

#include <algorithm>
#include <functional>

#include "core/error.hpp"
#include "core/random.hpp"
#include "media/strip/bitstream.hpp"

namespace clipjury::strip {
namespace {

Appearance appearance_of(const TrackReader& reader) {
    const AVStream& stream = reader.stream();
    const AVDictionaryEntry* alpha = av_dict_get(stream.metadata, "alpha_mode", nullptr, 0);
    Appearance appearance{.full_range = stream.codecpar->color_range == AVCOL_RANGE_JPEG,
                          .separate_alpha = alpha != nullptr && alpha->value[0] == '1',
                          .matrix = stream.codecpar->color_space,
                          .primaries = stream.codecpar->color_primaries,
                          .transfer = stream.codecpar->color_trc};
    if (const std::int32_t* matrix = shims::display_matrix(stream)) {
        appearance.turn = {matrix[0], matrix[1], matrix[3], matrix[4]};
    }
    if (reader.pixel_aspect().num > 0) appearance.pixel_aspect = av_q2d(reader.pixel_aspect());
    return appearance;
}

bool strictly_rising(const std::vector<std::int64_t>& times) {
    return std::ranges::adjacent_find(times, std::greater_equal{}) == times.end() &&
           (times.empty() || times.front() != AV_NOPTS_VALUE);
}

// MP4 wants a time for decoding each packet, no later than its showing. Matroska holds none, so
// there they are the times of showing, sorted and moved back. Empty if a packet has neither.
std::vector<std::int64_t> usable_decode_times(const std::vector<std::int64_t>& decoding,
                                              const std::vector<std::int64_t>& showing) {
    std::vector<std::int64_t> sorted = showing;
    std::ranges::sort(sorted);
    if (sorted.empty() || sorted.front() == AV_NOPTS_VALUE) return {};
    std::vector<std::int64_t> times = strictly_rising(decoding) ? decoding : sorted;
    std::int64_t lead = 0;
    for (std::size_t i = 0; i < times.size(); ++i) lead = std::max(lead, times[i] - showing[i]);
    for (std::int64_t& time : times) time -= lead;
    return times;
}

std::optional<SoundFacts> survey_sound(const Path& file) {
    TrackReader reader(file, AVMEDIA_TYPE_AUDIO);
    // Sound that cannot be decoded cannot be heard in the original either, so it is left out.
    const bool decodes =
        reader.present() && avcodec_find_decoder(reader.stream().codecpar->codec_id) != nullptr;
    const AVFrame* frame = decodes ? reader.next_frame() : nullptr;
    if (frame == nullptr) return std::nullopt;
    const AVStream& stream = reader.stream();
    const std::int64_t start = frame->best_effort_timestamp;
    SoundFacts facts{// AAC with no header has one in each packet instead, which MP4 does not take.
                     .copyable = stream.codecpar->codec_id == AV_CODEC_ID_AAC &&
                                 stream.codecpar->extradata_size > 0,
                     .start = av::to_time(start == AV_NOPTS_VALUE ? 0 : start, stream.time_base),
                     .sample_rate = frame->sample_rate};
    for (; frame != nullptr; frame = reader.next_frame()) {
        const auto format = static_cast<AVSampleFormat>(frame->format);
        const int channels = frame->ch_layout.nb_channels;
        const int planes = av_sample_fmt_is_planar(format) != 0 ? channels : 1;
        const int bytes = frame->nb_samples * av_get_bytes_per_sample(format) * channels / planes;
        for (int i = 0; i < planes; ++i) {
            facts.hash = hash_text(as_chars(frame->extended_data[i], bytes), facts.hash);
        }
    }
    return facts;
}

}  // namespace

TrackReader::TrackReader(const Path& file, AVMediaType type, Look look)
    : input_(av::open_input(file)) {
    std::vector<av::ColourTags> tags(input_->nb_streams);
    for (std::size_t i = 0; i < tags.size(); ++i) {
        AVStream& stream = *input_->streams[i];
        tags[i] = av::ColourTags::of(*stream.codecpar);
        // Or looking for the sound would decode pictures, which takes longer than the copy.
        if (type != AVMEDIA_TYPE_VIDEO && stream.codecpar->codec_type == AVMEDIA_TYPE_VIDEO)
            stream.discard = AVDISCARD_ALL;
    }
    // Where this fails, the track is found to be unreadable when it is read.
    if (look == Look::codec || !av::index_says_all(*input_))
        avformat_find_stream_info(input_.get(), nullptr);
    stream_ = av::select_stream(*input_, type);
    if (stream_ == nullptr || type != AVMEDIA_TYPE_VIDEO) return;
    if (stream_->index < std::ssize(tags)) colour_ = tags[static_cast<std::size_t>(stream_->index)];
    colour_.fill_in(*stream_->codecpar);
}

AVRational TrackReader::pixel_aspect() const {
    return av_guess_sample_aspect_ratio(input_.get(), stream_, nullptr);
}

AVPacket* TrackReader::next_packet() {
    do {
        av_packet_unref(packet_.get());
        if (av_read_frame(input_.get(), packet_.get()) < 0) return nullptr;
    } while (packet_->stream_index != stream_->index || packet_->size == 0);
    return packet_.get();
}

AVFrame* TrackReader::next_frame() {
    if (!decoder_) decoder_ = av::open_decoder(*stream_);
    while (true) {
        const int result = avcodec_receive_frame(decoder_.get(), frame_.get());
        if (result >= 0) {
            colour_.fill_in(*frame_);
            return frame_.get();
        }
        if (result == AVERROR_EOF) return nullptr;
        if (avcodec_send_packet(decoder_.get(), next_packet()) == AVERROR_EOF) return nullptr;
    }
}

bool is_still_image(const Path& file) {
    return std::string_view(av::open_input(file)->iformat->name).ends_with("_pipe");
}

PictureFacts survey_pictures(const Path& file, Look look) {
    const auto track = std::make_shared<TrackReader>(file, AVMEDIA_TYPE_VIDEO, look);
    TrackReader& reader = *track;
    if (!reader.present()) fail("the file holds no pictures");
    const AVCodecParameters& codec = *reader.stream().codecpar;
    const AVRational base = reader.stream().time_base;
    PictureFacts facts{.track = track, .appearance = appearance_of(reader)};
    // Interlaced Motion JPEG has two images in a packet.
    const bool fields =
        codec.codec_id == AV_CODEC_ID_MJPEG && codec.field_order > AV_FIELD_PROGRESSIVE;
    bool portable = BitstreamCleaner::knows(codec.codec_id) && codec.width > 0 && !fields;

    std::vector<std::int64_t> decoding;
    std::vector<std::int64_t> showing;
    std::size_t needed = 0;
    Time latest = Time::min();
    while (const AVPacket* packet = reader.next_packet()) {
        const bool key = (packet->flags & AV_PKT_FLAG_KEY) != 0;
        if ((showing.empty() && !key) ||
            av_packet_get_side_data(packet, AV_PKT_DATA_NEW_EXTRADATA, nullptr) != nullptr ||
            (key && decoder_needs_x264_string(codec, as_chars(packet->data, packet->size)))) {
            portable = false;
        }
        decoding.push_back(packet->dts);
        showing.push_back(packet->pts);
        if ((packet->flags & AV_PKT_FLAG_DISCARD) != 0 || packet->pts == AV_NOPTS_VALUE) continue;
        needed = showing.size();
        facts.shown.push_back(av::to_time(packet->pts, base));
        if (facts.shown.back() < latest) continue;
        latest = facts.shown.back();
        facts.last_length = av::to_time(packet->duration, base);
    }
    std::ranges::sort(facts.shown);
    facts.decode_times = usable_decode_times(decoding, showing);
    facts.copyable = portable && needed > 0 && !facts.decode_times.empty();
    facts.decode_times.resize(needed);
    return facts;
}

ClipFacts survey(const Path& file, Look look) {
    return {survey_pictures(file, look), survey_sound(file)};
}

bool plays_alike(const ClipFacts& original, const ClipFacts& copy) {
    using namespace std::chrono_literals;
    const PictureFacts& before = original.pictures;
    const PictureFacts& after = copy.pictures;
    const auto on_time = [&](Time a, Time b) {
        return std::chrono::abs((a - before.shown.front()) - (b - after.shown.front())) <= 1us;
    };
    if (before.appearance != after.appearance ||
        !std::ranges::equal(before.shown, after.shown, on_time)) {
        return false;
    }
    // Matroska gives 24 fps frames 41 ms each, though they stand 41 or 42 apart.
    if (before.last_length > Time{} &&
        std::chrono::abs(before.last_length - after.last_length) > 1ms) {
        return false;
    }
    if (!original.sound || !copy.sound) return !original.sound && !copy.sound;
    const Time slip =
        (original.sound->start - before.shown.front()) - (copy.sound->start - after.shown.front());
    // Sound that was decoded into the copy has the same samples in other blocks.
    return std::chrono::abs(slip) * original.sound->sample_rate < 1s &&
           (!copy.sound->copyable || original.sound->hash == copy.sound->hash);
}

}  // namespace clipjury::strip
