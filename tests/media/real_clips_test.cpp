// Clips as generators, phones and compositors really write them.
#include <fmt/core.h>

#include "core/image_sequence.hpp"
#include "core/names/disk_spelling.hpp"
#include "media/awkward.hpp"
#include "media/decode/clip_reader.hpp"
#include "media/decode/facts.hpp"
#include "media/strip/strip.hpp"
#include "support/support.hpp"

namespace clipjury::testing {
namespace {

ClipFacts facts_of(const Path& clip) { return probe_clip({clip}, ProbeDepth::exact); }

void add_frames(const Scratch& dir, const std::string& name, const std::vector<int>& numbers) {
    static const std::string png =
        ffmpeg("-f lavfi -i color=s=8x8 -frames:v 1 -c:v png -f image2pipe -");
    for (const int number : numbers) dir.write(fmt::format(fmt::runtime(name), number), png);
}

TEST_CASE("EXR frames are linear light, so 18% is shown as sRGB's 118") {
    const std::string format = GENERATE("float", "half");
    const Scratch dir;
    ffmpeg("-f lavfi -i color=s=8x8,format=gbrpf32le,geq=r=0.18:g=0.5:b=0 -frames:v 3 -format " +
               format,
           {(dir / "shot_%05d_.exr").string()});
    for (const Path& clip : {dir.path(), strip_clip(dir.path(), dir / "copy")}) {
        CHECK(facts_of(clip).frames == 3);
        const Picture picture = ClipReader({clip}).read(Frame{2}).value();
        REQUIRE(picture.bit_depth == 16);
        const auto shown = [&](std::size_t plane) {
            return *reinterpret_cast<const std::uint16_t*>(picture.planes[plane].data) / 257.0;
        };
        CHECK(shown(2) == Approx(117.6).margin(0.3));
        CHECK(shown(0) == Approx(187.5).margin(0.3));
        CHECK(shown(1) == 0);
    }
}

TEST_CASE("A sequence is named with a pattern among others in its folder") {
    const Scratch dir;
    add_frames(dir, "shot.{}.png", {1001, 1002, 1003});
    add_frames(dir, "other_{:04}_v2.png", {1, 2, 3, 4, 5});
    for (const char* name : {"shot.####.png", "shot.%04d.png", "shot.%d.png", "shot.#.png"})
        CHECK(facts_of(dir / name).frames == 3);
    CHECK(facts_of(dir / "other_####_v2.png").frames == 5);
    CHECK_FALSE(clip_exists(dir / "none.####.png"));
    add_frames(dir, "shot.####.png", {0});
    CHECK(facts_of(dir / "shot.####.png").frames == 1);
}

TEST_CASE("A gap in a sequence is held and counted, in a pack's copy too") {
    const Scratch dir;
    add_frames(dir, "shot/f{}.png", {8, 9, 12, 13});
    const Time frame = Time(std::chrono::seconds(1)) / 24;
    for (const Path& clip : {dir / "shot", strip_clip(dir / "shot/f%d.png", dir / "copy")}) {
        ClipReader reader({clip});
        reader.finish();
        CHECK(reader.times()->edges ==
              std::vector{0 * frame, frame, 4 * frame, 5 * frame, 6 * frame});
        CHECK(reader.read(Frame{2}));
        CHECK(facts_of(clip).missing_frames == 2);
    }
    add_frames(dir, "steps/{}.png", {1000, 2000, 3000});
    CHECK(facts_of(dir / "steps").duration == 3 * frame);
}

TEST_CASE("Times that were rounded to milliseconds give the standard rate exactly") {
    const auto [frames, per, count, name] = GENERATE(table<int, int, int, std::string>({
        {24000, 1001, 49, "a.mkv"},
        {24000, 1001, 5, "a.mkv"},
        {24, 1, 5, "a.mkv"},
        {60000, 1001, 70, "a.mkv"},
        {16, 1, 33, "a.mkv"},
        {30, 1, 50, "a.flv"},
        {25, 1, 9, "a.mkv"},
    }));
    INFO(frames << "/" << per << " " << name);
    const Scratch dir;
    ffmpeg(fmt::format("-f lavfi -i testsrc2=s=32x32:r={}/{} -frames:v {} -c:v libx264", frames,
                       per, count),
           {(dir / name).string()});
    const Time exact = Time(std::chrono::seconds(per)) * count / frames;
    CHECK(probe_clip({dir / name}, ProbeDepth::quick).duration == exact);
    CHECK(facts_of(dir / name).duration == exact);
    // A pack's copy declares no rate, and five frames do not tell 23.976 from 24.
    if (count > 5) CHECK(facts_of(strip_clip(dir / name, dir / "copy")).duration == exact);
}

TEST_CASE("Colour tags that only the container has are used, and kept in a pack") {
    const Scratch dir;
    ffmpeg(
        "-f lavfi -i color=s=96x64 -vf format=yuv422p10,setparams=colorspace=bt709:color_trc=bt709:"
        "color_primaries=bt709 -frames:v 2 -c:v prores_ks "
        "-bsf:v prores_metadata=colorspace=unknown",
        {(dir / "a.mov").string()});
    for (const Path& clip : {dir / "a.mov", strip_clip(dir / "a.mov", dir / "copy")}) {
        CHECK(facts_of(clip).colour.matrix == Matrix::bt709);
        CHECK_FALSE(facts_of(clip).colour.matrix_guessed);
    }
}

TEST_CASE("Sound that cannot be decoded leaves the pictures, and the clip can be packed") {
    const Scratch dir;
    ffmpeg("-f lavfi -i testsrc2=s=32x32:r=10 -f lavfi -i sine -t 0.3 -c:v mpeg4 -c:a pcm_s16le",
           {(dir / "a.mov").string()});
    std::string bytes = bytes_in(dir / "a.mov");
    const Path clip = dir.write("b.mov", bytes.replace(bytes.rfind("sowt"), 4, "apac"));
    CHECK(facts_of(clip).frames == 3);
    CHECK(facts_of(clip).sound_unreadable);
    CHECK_FALSE(facts_of(clip).has_sound);
    CHECK(facts_of(strip_clip(clip, dir / "copy")).frames == 3);
}

TEST_CASE("A generator that a clip's tags name decides its matrix, whatever the codec") {
    const auto [name, codec, tag, writer] =
        GENERATE(table<std::string, std::string, std::string, std::string>({
            {"a.webm", "libvpx-vp9", R"(prompt={"9": {"class_type": "SaveWEBM"}})", "ComfyUI"},
            {"a.mp4", "mpeg4", R"(comment={"type": "WanGP v9.2 - Wan2.1"})", "Wan2GP"},
            {"a.webm", "libvpx-vp9", R"(prompt={"9": {"class_type": "SaveVideo"}})", ""},
        }));
    INFO(tag);
    const Scratch dir;
    // Frames from a file with no tags, so that no version of FFmpeg adds one.
    ffmpeg("-f lavfi -i color=s=1280x32 -frames:v 2 -pix_fmt yuv420p", {dir / "raw.y4m"});
    ffmpeg("-i", {dir / "raw.y4m", "-c:v", codec, "-metadata", tag, dir / name});
    const Matrix expected = writer.empty() ? Matrix::bt709 : Matrix::bt601;
    CHECK(facts_of(dir / name).matrix_writer == writer);
    CHECK(facts_of(dir / name).colour.matrix == expected);
    CHECK(facts_of(strip_clip(dir / name, dir / "copy")).colour.matrix == expected);
}

TEST_CASE("An untagged HD clip is BT.601 where its writer is known to write that") {
    // Raw RGB has no pixel shape, as when imageio or PyAV hands it over.
    const auto [name, options, writer] = GENERATE(table<std::string, std::string, std::string>({
        {"a.mp4", "-vf setsar=0 -crf 10", "Wan's script"},
        {"a.mp4", "-vf setsar=0 -crf 25", "LTX-Video's script"},
        {"t2v-14B_1280x720_1_1_A_kite_20250301_101500.mp4", "-crf 20", "Wan's script"},
        {"a.mp4", "-crf 25", ""},
        {"a.mp4", "-vf setsar=0 -crf 23", ""},
    }));
    INFO(name << " " << options);
    const Scratch dir;
    ffmpeg("-f lavfi -i color=s=1280x32 -frames:v 2 -c:v libx264 -pix_fmt yuv420p " + options,
           {(dir / name).string()});
    const Matrix expected = writer.empty() ? Matrix::bt709 : Matrix::bt601;
    CHECK(facts_of(dir / name).matrix_writer == writer);
    CHECK(facts_of(dir / name).colour.matrix == expected);
    CHECK(facts_of(strip_clip(dir / name, dir / "copy")).colour.matrix == expected);
    CHECK(probe_clip({strip_clip(dir / name, dir / "own", true), Matrix::bt2020}, ProbeDepth::quick)
              .colour.matrix == Matrix::bt2020);
}

TEST_CASE("A published clip of LTX-2 is known by its writer, and one of Veo is not", "[shared]") {
    const auto writer = [](const char* name) {
        return probe_clip({shared("clips/bakeoff/tea-advert") / name}, ProbeDepth::quick)
            .matrix_writer;
    };
    CHECK(writer("ltx2.mp4") == "LTX-2's script");
    CHECK(writer("veo3_1_fast.mp4").empty());
}

TEST_CASE("A name is found in either Unicode normal form") {
    const Scratch dir;
    const Path decomposed = dir.write("e\u0301te\u0301/cafe\u0301.mp4", "x");
    const Path composed = dir.write("no\u00EBl.mp4", "x");
    CHECK(std::filesystem::equivalent(as_on_disk(dir / "\u00E9t\u00E9/caf\u00E9.mp4"), decomposed));
    CHECK(std::filesystem::equivalent(as_on_disk(dir / "noe\u0308l.mp4"), composed));
    CHECK(as_on_disk(dir / "th\u00E9.mp4") == dir / "th\u00E9.mp4");
}

TEST_CASE("A pack keeps an ICC profile, without the name that a PNG gives it") {
    using namespace std::string_literals;
    const std::string profile = "an ICC profile's bytes";
    const auto length = [&](std::size_t more) { return static_cast<char>(profile.size() + more); };
    const auto encoded = [](const std::string& options) {
        return ffmpeg("-f lavfi -i color=s=16x16 -frames:v 1 " + options + " -");
    };
    const Scratch dir;
    std::string bytes;
    SECTION("PNG") {
        bytes = encoded("-c:v png -f image2pipe")
                    .insert(33, "\0\0\0"s + length(9) + "iCCPAcmeGen\0\0"s + profile + "crc.");
    }
    SECTION("JPEG") {
        bytes = encoded("-c:v mjpeg -f image2pipe")
                    .insert(2, "\xFF\xE2\0"s + length(16) + "ICC_PROFILE\0\1\1"s + profile);
    }
    SECTION("WebP") {
        bytes = encoded("-c:v libwebp -f image2pipe")
                    .insert(12, "VP8X\x0A\0\0\0\x20\0\0\0\x0F\0\0\x0F\0\0ICCP"s + length(0) +
                                    "\0\0\0"s + profile);
        bytes[4] = static_cast<char>(bytes.size() - 8);
    }
    SECTION("MP4") {
        ffmpeg("-f lavfi -i color=s=16x16 -frames:v 2 -c:v libx264", {(dir / "a.mp4").string()});
        bytes = bytes_in(dir / "a.mp4");
        // The index is last, so only the boxes around the new one change, and each by its size.
        const std::string box = "\0\0\0"s + length(12) + "colrprof" + profile;
        for (const char* around : {"moov", "trak", "mdia", "minf", "stbl", "stsd", "avc1"}) {
            const std::size_t at = bytes.rfind(around) - 2;
            const std::size_t size = std::size_t{256} * static_cast<unsigned char>(bytes[at]) +
                                     static_cast<unsigned char>(bytes[at + 1]) + box.size();
            bytes.replace(at, 2, {static_cast<char>(size >> 8), static_cast<char>(size)});
        }
        bytes.insert(bytes.rfind("pasp") - 4, box);
    }
    const std::string copy = bytes_in(strip_clip(dir.write("a", bytes), dir / "copy"));
    CHECK(copy.contains(profile));
    CHECK_FALSE(copy.contains("AcmeGen"));
}

}  // namespace
}  // namespace clipjury::testing
