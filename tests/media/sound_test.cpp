#include "media/decode/sound.hpp"

#include <fmt/core.h>

#include "core/random.hpp"
#include "media/awkward.hpp"
#include "media/decode/clip_reader.hpp"
#include "media/decode/facts.hpp"
#include "media/encode/flac.hpp"

namespace clipjury {
namespace {

Sound sound_in(const Path& file) { return read_sound(file, ClipReader({file}).origin()); }

double seconds_to_click(const Path& file) {
    const Sound sound = sound_in(file);
    const auto loudest = std::ranges::max_element(sound.stereo) - sound.stereo.begin();
    return static_cast<double>(loudest) / 2 / sound_rate;
}

// The picture of plain.mp4, with the sound of an FFmpeg source.
Path dubbed(const Path& file, const std::string& source, const std::string& codec) {
    testing::ffmpeg("-f lavfi -i " + source,
                    {"-i", testing::awkward("plain.mp4"), "-c:v", "copy", "-c:a", codec, file});
    return file;
}

std::string click_at_one_second(int rate) {
    return fmt::format("aevalsrc='eq(n,{0})':s={0}:d=2", rate);
}

}  // namespace

TEST_CASE("of two sound tracks, the one that is flagged as the default is heard") {
    const testing::Scratch dir;
    testing::ffmpeg("-f lavfi -i anullsrc=d=2 -f lavfi -i " + click_at_one_second(48000),
                    {"-i", testing::awkward("plain.mp4"), "-map", "2:v", "-map", "0", "-map", "1",
                     "-c:v", "copy", "-c:a", "flac", "-disposition:a:0", "0", "-disposition:a:1",
                     "default", dir / "two.mkv"});
    CHECK(seconds_to_click(dir / "two.mkv") == Approx(1).margin(0.002));
}

TEST_CASE("sound keeps its place against the picture, early or late") {
    const std::string click = testing::awkward("click.mp4").string();
    CHECK(seconds_to_click(click) == Approx(1).margin(0.001));
    CHECK(seconds_to_click(testing::awkward("click_late.mkv")) == Approx(1.25).margin(0.001));

    const testing::Scratch dir;
    for (const char* name : {"both_late.mp4", "both_late.mkv", "both_late.ts"}) {
        INFO(name);
        testing::ffmpeg("-i", {click, "-c", "copy", "-output_ts_offset", "5", dir / name});
        CHECK(seconds_to_click(dir / name) == Approx(1).margin(0.002));
    }
    for (const char* name : {"picture_late.mp4", "picture_late.mkv"}) {
        INFO(name);
        testing::ffmpeg("-itsoffset 0.5 -i", {click, "-i", click, "-map", "0:v", "-map", "1:a",
                                              "-c", "copy", dir / name});
        CHECK(seconds_to_click(dir / name) == Approx(0.5).margin(0.002));
    }
}

TEST_CASE("every sample rate and codec is brought to the same clock") {
    const testing::Scratch dir;
    for (const int rate : {16'000, 44'100, 96'000}) {
        INFO(rate);
        const Path file = dubbed(dir / "rate.mp4", click_at_one_second(rate), "aac");
        CHECK(seconds_to_click(file) == Approx(1).margin(0.001));
        CHECK(sound_in(file).stereo.size() == Approx(2 * 2 * sound_rate).epsilon(0.04));
        testing::ffmpeg("-itsoffset 0.25 -f lavfi -i " + click_at_one_second(rate),
                        {"-i", testing::awkward("plain.mp4"), "-c:v", "copy", "-c:a", "flac",
                         dir / "late.mkv"});
        CHECK(seconds_to_click(dir / "late.mkv") == Approx(1.25).margin(0.001));
    }
    for (const auto& [name, codec] :
         {std::pair{"opus.mkv", "libopus"}, {"opus.mp4", "libopus"}, {"mp3.mp4", "libmp3lame"}}) {
        INFO(name);
        // FFmpeg 5.1 writes Opus into Matroska 7 ms ahead of the picture, and the file is believed.
        const double margin = name == std::string("opus.mkv") ? 0.008 : 0.002;
        CHECK(seconds_to_click(dubbed(dir / name, click_at_one_second(48'000), codec)) ==
              Approx(1).margin(margin));
    }
}

TEST_CASE("whether a clip has sound comes from its samples") {
    const auto has_sound = [](const char* name) {
        return probe_clip({testing::awkward(name)}, ProbeDepth::quick).has_sound;
    };
    CHECK(has_sound("click.mp4"));
    for (const char* name : {"silent_track.mp4", "plain.mp4", "animated.webp", "sequence"}) {
        CHECK_FALSE(has_sound(name));
    }
    const Sound silence = sound_in(testing::awkward("silent_track.mp4"));
    CHECK_FALSE(silence.stereo.empty());
    CHECK_FALSE(silence.loudness);
}

TEST_CASE("a clip whose only sound comes at its very end has sound") {
    const testing::Scratch dir;
    const Path file = dubbed(dir / "late.mov", "aevalsrc=gt(t\\,1.99)*0.5:d=2", "pcm_s16le");
    CHECK(probe_clip({file}, ProbeDepth::quick).has_sound);
}

TEST_CASE("FLAC gives back every sample, whatever is left for its last block") {
    const testing::Scratch dir;
    for (const std::size_t length : {1U, 4608U, 10'001U}) {
        Shuffler random(length);
        std::vector<std::int16_t> stereo(2 * length);
        for (std::int16_t& sample : stereo) sample = static_cast<std::int16_t>(random.below(65536));
        const std::string decoded = testing::ffmpeg(
            "-f flac -i", {dir.write("sound.flac", encode_flac(stereo)), "-f", "s16le", "-"});
        CHECK((decoded ==
               std::string_view(reinterpret_cast<const char*>(stereo.data()), 4 * length)));
    }
}

TEST_CASE("the envelope peaks where the click is") {
    const Sound sound = sound_in(testing::awkward("click_late.mkv"));
    const auto step = std::ranges::max_element(sound.envelope) - sound.envelope.begin();
    CHECK(to_seconds(Sound::envelope_step * step) == Approx(1.25).margin(0.003));
}

TEST_CASE("loudness is that of the standard's test tone, and of FFmpeg's meter") {
    const testing::Scratch dir;
    // EBU Tech 3341: a 1 kHz tone at -23 dBFS in both channels measures -23 LUFS.
    const std::string tone = "aevalsrc='pow(10,-23/20)*sin(2000*PI*t)':c=stereo:d=2";
    CHECK(sound_in(dubbed(dir / "tone.mkv", tone, "flac")).loudness.value() ==
          Approx(-23).margin(0.1));

    for (const int rate : {16'000, 44'100}) {
        const Path file = dubbed(
            dir / "noise.mkv", fmt::format("anoisesrc=c=pink:a=0.2:d=2:seed=1:r={}", rate), "flac");
        const std::string meter = testing::ffmpeg(
            "-i", {file, "-vn", "-af", "ebur128=metadata=1,ametadata=print:lavfi.r128.I:file=-",
                   "-f", "null", "-"});
        CHECK(sound_in(file).loudness.value() ==
              Approx(std::stod(meter.substr(meter.rfind('=') + 1))).margin(0.3));
    }
}

}  // namespace clipjury
