#include "media/decode/sound.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "core/error.hpp"
#include "core/image_sequence.hpp"
#include "core/text.hpp"
#include "media/decode/source.hpp"
#include "media/ffmpeg.hpp"
#include "media/limits.hpp"

namespace clipjury {
namespace {

// Resamples, fills gaps with silence, cuts what comes before `from`, and measures loudness.
class SoundGraph {
public:
    SoundGraph(const AVFrame& like, Samples from) : graph_(avfilter_graph_alloc()) {
        graph_->nb_threads = 1;
        std::array<char, 128> layout{};
        av_channel_layout_describe(&like.ch_layout, layout.data(), layout.size());
        const std::string channels = like.ch_layout.order == AV_CHANNEL_ORDER_UNSPEC
                                         ? fmt::format("{}c", like.ch_layout.nb_channels)
                                         : std::string(layout.data());
        const std::string chain = fmt::format(
            "abuffer@in=time_base=1/{0}:sample_rate={0}:sample_fmt={1}:channel_layout={2},"
            "aresample={3}:async=1:min_comp=0.0001:min_hard_comp=0.02:first_pts={4},"
            "aformat=channel_layouts=stereo,ebur128=metadata=1,aformat=sample_fmts=s16,"
            "abuffersink@out",
            like.sample_rate, like.format, channels, sound_rate,
            av_rescale(from.count(), like.sample_rate, sound_rate));
        av::check(avfilter_graph_parse_ptr(graph_.get(), chain.c_str(), nullptr, nullptr, nullptr),
                  "convert the sound");
        av::check(avfilter_graph_config(graph_.get(), nullptr), "convert the sound");
    }

    // Null ends the stream. False if the frame is of another kind than those before it.
    bool push(AVFrame* frame, Sound& sound) {
        AVFilterContext* in = avfilter_graph_get_filter(graph_.get(), "abuffer@in");
        AVFilterContext* out = avfilter_graph_get_filter(graph_.get(), "abuffersink@out");
        if (av_buffersrc_add_frame_flags(in, frame, AV_BUFFERSRC_FLAG_KEEP_REF) < 0) return false;
        for (; av_buffersink_get_frame(out, block_.get()) >= 0; av_frame_unref(block_.get())) {
            const auto* samples = reinterpret_cast<const std::int16_t*>(block_->data[0]);
            sound.stereo.insert(sound.stereo.end(), samples,
                                samples + std::ptrdiff_t{2} * block_->nb_samples);
            if (const auto* entry = av_dict_get(block_->metadata, "lavfi.r128.I", nullptr, 0)) {
                const auto lufs = parse_number(entry->value);
                if (lufs && *lufs > gate_lufs) sound.loudness = lufs;
            }
        }
        return true;
    }

private:
    static constexpr double gate_lufs = -70;
    av::FilterGraph graph_;
    av::FramePtr block_ = av::new_frame();
};

// Of the samples that have come since the last call. A step that is not full waits for the `end`.
void measure_envelope(Sound& sound, bool end) {
    constexpr auto step = static_cast<std::size_t>(2 * Sound::envelope_step.count());
    for (auto rest = std::span(sound.stereo).subspan(sound.envelope.size() * step);
         rest.size() >= (end ? 1 : step);) {
        const auto block = rest.first(std::min(step, rest.size()));
        const auto [low, high] = std::ranges::minmax(block);
        sound.envelope.push_back(static_cast<float>(std::max<int>(high, -low)) / 32768);
        sound.peak = std::max(sound.peak, sound.envelope.back());
        rest = rest.subspan(block.size());
    }
}

Sound decode_sound(const av::Input& input, Time origin, SoundExtent extent) {
    Sound sound;
    // Looking for tracks decodes a picture, which is wasted where the header lists them all.
    if ((input->ctx_flags & AVFMTCTX_NOHEADER) != 0) {
        av::check(avformat_find_stream_info(input.get(), nullptr), "find the file's tracks");
    }
    const AVStream* stream = av::select_stream(*input, AVMEDIA_TYPE_AUDIO);
    if (stream == nullptr) return sound;
    const av::Codec codec = av::open_decoder(*stream);
    const Time length =
        stream->duration > 0 ? av::to_time(stream->duration, stream->time_base) : Time{};
    // A track of unknown length may yet prove to be past the limit.
    const bool may_stop =
        extent == SoundExtent::until_audible && length > Time{} && length < max_clip_length;
    if (!may_stop)
        sound.stereo.reserve(2 * (std::min(length, max_clip_length) / Samples(1) + sound_rate));

    std::optional<SoundGraph> graph;
    const av::Packet packet = av::new_packet();
    const av::FramePtr frame = av::new_frame();
    Time start{};
    std::size_t packets = 0;
    for (bool more = true; more; av_packet_unref(packet.get())) {
        more = av_read_frame(input.get(), packet.get()) >= 0;
        if (more && packet->stream_index != stream->index) continue;
        if (more) ++packets;
        // A damaged packet leaves a gap, which the graph fills with silence.
        avcodec_send_packet(codec.get(), more ? packet.get() : nullptr);
        while (avcodec_receive_frame(codec.get(), frame.get()) >= 0) {
            if (frame->best_effort_timestamp != AV_NOPTS_VALUE) {
                start = av::to_time(frame->best_effort_timestamp, stream->time_base) - origin;
            }
            if (std::chrono::abs(start) > max_clip_length) {
                fail("the sound is longer than the limit of one hour");
            }
            frame->pts = av_rescale(start.count(), frame->sample_rate, Time::period::den);
            start += av::to_time(frame->nb_samples, AVRational{1, frame->sample_rate});
            if (graph && graph->push(frame.get(), sound)) continue;
            if (graph) graph->push(nullptr, sound);
            graph.emplace(*frame, Samples(std::ssize(sound.stereo) / 2));
            graph->push(frame.get(), sound);
        }
        measure_envelope(sound, false);
        if (may_stop && sound.audible()) return sound;
    }
    if (graph) graph->push(nullptr, sound);
    sound.unreadable = packets > 0 && !graph;
    measure_envelope(sound, true);
    return sound;
}

}  // namespace

Sound read_sound(const Path& file, Time origin, SoundExtent extent) {
    if (is_sequence(file) || is_webp(file)) return {};
    const av::Input input = av::open_input(file);
    try {
        return decode_sound(input, origin, extent);
    } catch (const Error&) {
        return {.unreadable = true};
    }
}

}  // namespace clipjury
