#include "media/strip/video.hpp"

#include <algorithm>
#include <fstream>
#include <limits>
#include <numeric>

#include "core/error.hpp"
#include "media/decode/writer.hpp"
#include "media/strip/tracks.hpp"

namespace clipjury::strip {
namespace {

enum class Container { mp4, quicktime, matroska };

// MP4 is tried only where the sound can be copied: FFmpeg 5.1 does not put PCM in it.
std::vector<Container> containers_for(const ClipFacts& facts) {
    std::vector<Container> containers;
    if (!facts.pictures.copyable) return containers;
    const AVCodecID codec = facts.pictures.track->stream().codecpar->codec_id;
    const bool mpeg = codec == AV_CODEC_ID_H264 || codec == AV_CODEC_ID_HEVC;
    const bool web = codec == AV_CODEC_ID_AV1 || codec == AV_CODEC_ID_VP9;
    if ((mpeg || web) && (!facts.sound || facts.sound->copyable)) {
        containers.push_back(Container::mp4);
    }
    if (!web && codec != AV_CODEC_ID_VP8) containers.push_back(Container::quicktime);
    containers.push_back(Container::matroska);
    return containers;
}

// FFmpeg's Matroska muxer always signs its header.
void blank_muxer_name(const Path& copy) {
    constexpr std::string_view element = "\x84Lavf";  // Its length, then its text.
    std::fstream file(copy, std::ios::in | std::ios::out | std::ios::binary);
    std::string head(std::min<std::size_t>(512, std::filesystem::file_size(copy)), '\0');
    file.read(head.data(), std::ssize(head));
    for (std::size_t at = 0; (at = head.find(element, at)) != std::string::npos;) {
        head.replace(at + 1, element.size() - 1, "none");
    }
    if (!file.seekp(0).write(head.data(), std::ssize(head)).flush()) {
        fail("cannot finish the output file; check that the disk has room");
    }
}

std::string muxer_options(Container container, const Appearance& look, const TrackWriter& pictures,
                          const TrackWriter* sound) {
    // Checksums would not survive blank_muxer_name().
    if (container == Container::matroska) return "write_crc32=0";
    // An edit list counts in the movie's ticks, so these must measure both tracks exactly.
    const std::int64_t picture_rate = pictures.time_base().den;
    const std::int64_t sound_rate = sound != nullptr ? sound->time_base().den : 1;
    const std::int64_t both = std::lcm(picture_rate, sound_rate);
    const bool tagged = look.full_range || look.matrix != AVCOL_SPC_UNSPECIFIED ||
                        look.primaries != AVCOL_PRI_UNSPECIFIED ||
                        look.transfer != AVCOL_TRC_UNSPECIFIED;
    return fmt::format(
        "movie_timescale={}:movflags=+prefer_icc{}",
        both <= std::numeric_limits<int>::max() ? both : std::max(picture_rate, sound_rate),
        tagged ? "+write_colr" : "");
}

void write_tracks(const Path& clip, const ClipFacts& facts, TrackWriter& pictures,
                  Container container, const Path& copy) {
    std::unique_ptr<TrackWriter> sound;
    Time origin = pictures.start();
    if (facts.sound) {
        sound = container == Container::mp4 ? copied_sound(clip, *facts.sound)
                                            : lossless_sound(clip, *facts.sound);
        // Back by whole ticks of the pictures, so that none of their times is rounded.
        const AVRational base = pictures.time_base();
        const Time lead = std::max(Time{}, origin - sound->start());
        origin -= av::to_time(
            av_rescale_q_rnd(lead.count(), {1, Time::period::den}, base, AV_ROUND_UP), base);
    }
    av::Output output(copy, container == Container::mp4         ? "mp4"
                            : container == Container::quicktime ? "mov"
                                                                : "matroska");
    pictures.add_to(output);
    if (sound) sound->add_to(output);
    output.start(muxer_options(container, facts.pictures.appearance, pictures, sound.get()));

    // Feeding whichever track is behind keeps the muxer's queue short.
    constexpr Time ended = Time::max();
    Time pictures_at = origin;
    Time sound_at = sound ? origin : ended;
    while (pictures_at != ended || sound_at != ended) {
        if (pictures_at <= sound_at) {
            pictures_at = pictures.write_some(output, origin).value_or(ended);
        } else {
            sound_at = sound->write_some(output, origin).value_or(ended);
        }
    }
    output.finish();
    if (container == Container::matroska) blank_muxer_name(copy);
}

}  // namespace

void write_bare_video(const Path& clip, const Path& copy, bool has_own_matrix) {
    ClipFacts facts = survey(clip);
    AVColorSpace& matrix = facts.pictures.appearance.matrix;
    if (matrix == AVCOL_SPC_UNSPECIFIED && !has_own_matrix && !bt601_writer(clip).empty())
        matrix = AVCOL_SPC_SMPTE170M;
    for (const Container container : containers_for(facts)) {
        try {
            write_tracks(clip, facts, *copied_pictures(clip, facts.pictures), container, copy);
            // The coded pictures are the same, so it is enough if the container says it all.
            ClipFacts made = survey(copy, Look::container);
            if (plays_alike(facts, made)) return;
            made.pictures = survey_pictures(copy, Look::codec);
            if (plays_alike(facts, made)) return;
        } catch (const Error&) {
            // The muxer refused these packets. A full disk fails the last way too, and is reported.
            continue;
        }
    }
    const std::unique_ptr<TrackWriter> pictures = lossless_pictures(clip, matrix);
    const bool matroska = pictures->needs_matroska();
    write_tracks(clip, facts, *pictures, matroska ? Container::matroska : Container::quicktime,
                 copy);
    if (matroska && survey(copy).pictures.appearance.turn != facts.pictures.appearance.turn) {
        fail("its rotation and colour range cannot both be kept; export it as H.264 first");
    }
}

}  // namespace clipjury::strip
