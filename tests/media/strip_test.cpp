#include "media/strip/strip.hpp"

#include <fmt/core.h>
#include <webp/demux.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/random.hpp"
#include "media/awkward.hpp"
#include "support/support.hpp"

using namespace clipjury;
using namespace std::string_literals;
using testing::bytes_in;

namespace stripping {
namespace {

const std::string pictures = "-f lavfi -i testsrc2=s=96x64:r=24:d=1 ";
const std::string tone = "-f lavfi -i sine=r=44100:d=1 ";
const std::string h264 = "-c:v libx264 -pix_fmt yuv420p ";
const std::string tags =
    " -metadata comment=AcmeGen -metadata:s title=AcmeGen -metadata:s handler_name=AcmeGen";

Path made(const Path& file, const std::string& arguments) {
    testing::ffmpeg(arguments, {file});
    return file;
}

// What the ffmpeg program decodes.
struct Played {
    std::string format;  // Size and pixel shape, after rotation.
    std::string colour_tags;
    std::string video_codec;
    std::string audio_codec;
    std::vector<std::string> pictures;
    std::vector<double> times;  // From the first picture.
    std::vector<float> sound;
    double sound_offset = 0;
};

Played probed(const Path& file) {
    const std::string tags = "color_range,color_space,color_transfer,color_primaries";
    const auto report = nlohmann::json::parse(
        testing::output_of({"ffprobe", "-v", "fatal", "-of", "json", "-show_entries",
                            "stream=codec_type,codec_name,profile," + tags, file}));
    Played result;
    for (const auto& stream : report["streams"]) {
        if (stream["codec_type"] == "audio") result.audio_codec = stream["codec_name"];
        if (stream["codec_type"] != "video") continue;
        result.video_codec = stream.value("codec_name", "") + " " + stream.value("profile", "");
        // An unstated range is the limited one.
        result.colour_tags =
            stream.value("color_range", "tv") + " " + stream.value("color_space", "") + " " +
            stream.value("color_transfer", "") + " " + stream.value("color_primaries", "");
    }
    return result;
}

Played played(const Path& file, const std::string& decoder) {
    const testing::Scratch dir;
    Played result = probed(file);
    const bool has_sound = !result.audio_codec.empty();
    // With -copyts and one fine time base, framemd5 gives each frame's own time.
    std::string command =
        fmt::format("-map 0:v:0 -fps_mode passthrough -enc_time_base:v 1/1000000 {} -f framemd5 -",
                    has_sound ? "-map 0:a:0" : "");
    if (has_sound) command += " -map 0:a:0 -f f32le " + (dir / "sound").string();
    testing::Words words{"-i", file};
    std::istringstream split(command);
    for (std::string word; split >> word;) words.push_back(word);

    double sample_rate = 1;
    std::optional<double> sound_start;
    std::istringstream lines(testing::ffmpeg("-copyts -max_error_rate 1 " + decoder, words));
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("#dimensions") || line.starts_with("#sar")) {
            result.format += line.ends_with(" 0/1") ? "#sar 0: 1/1" : line;
        }
        if (line.starts_with("#sample_rate")) sample_rate = std::stod(line.substr(15));
        if (line.starts_with('#')) continue;
        const double time = std::stod(line.substr(line.find(',', 2) + 1));
        if (line.starts_with('0')) {
            result.times.push_back(time / 1e6);
            result.pictures.push_back(line.substr(line.rfind(' ')));
        } else if (!sound_start) {
            sound_start = time / sample_rate;
        }
    }
    const double first = result.times.at(0);
    for (double& time : result.times) time -= first;
    result.sound_offset = sound_start.value_or(first) - first;
    const std::string samples = bytes_in(dir / "sound");
    result.sound.resize(samples.size() / sizeof(float));
    std::ranges::copy(samples, reinterpret_cast<char*>(result.sound.data()));
    return result;
}

#ifdef _WIN32
constexpr float sound_rounding = 1e-6F;  // Its decoders and the ffmpeg program's are built apart.
#else
constexpr float sound_rounding = 0;
#endif

float largest_difference(const std::vector<float>& a, const std::vector<float>& b) {
    REQUIRE(a.size() == b.size());
    float largest = 0;
    for (std::size_t i = 0; i < a.size(); ++i) largest = std::max(largest, std::abs(a[i] - b[i]));
    return largest;
}

void check_names_nobody(const Path& copy) {
    const std::string bytes = bytes_in(copy);
    for (const char* name : {"AcmeGen", "x264 -", "x265 (", "Lavc5", "Lavc6", "Lavf", "Google",
                             "c2pa", "class_type", "Xiph", "libopus", "Core Media", "xmpmeta"}) {
        INFO(name);
        CHECK_FALSE(bytes.contains(name));
    }
}

struct Stripped {
    Path path;
    Played played;
    bool transcoded = false;
};

Stripped check_stripped(const Path& clip, const testing::Scratch& dir,
                        const std::string& decoder = "") {
    INFO(clip);
    const Path copy = strip_clip(clip, dir / "copy", true);
    check_names_nobody(copy);
    const Played before = played(clip, decoder);
    const Played after = played(copy, decoder);
    CHECK(after.format == before.format);
    CHECK(after.pictures == before.pictures);
    CHECK_THAT(after.times, Catch::Matchers::Approx(before.times).margin(2e-6));
    CHECK(largest_difference(after.sound, before.sound) <= sound_rounding);
    CHECK(after.sound_offset == Approx(before.sound_offset).margin(5e-5));
    CHECK(after.colour_tags == before.colour_tags);
    return {copy, after, after.video_codec != before.video_codec};
}

// Each frame's end time and pixels, as libwebp plays them.
std::vector<std::pair<int, std::uint64_t>> webp_frames(const Path& file) {
    const std::string bytes = bytes_in(file);
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
        WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    WebPAnimInfo info{};
    REQUIRE(WebPAnimDecoderGetInfo(decoder.get(), &info) != 0);
    std::vector<std::pair<int, std::uint64_t>> frames;
    std::uint8_t* pixels = nullptr;
    for (int end = 0; WebPAnimDecoderGetNext(decoder.get(), &pixels, &end) != 0;) {
        frames.emplace_back(end,
                            hash_text({reinterpret_cast<const char*>(pixels),
                                       std::size_t{4} * info.canvas_width * info.canvas_height}));
    }
    return frames;
}

void check_shared_clip(const Path& clip) {
    INFO(clip);
    const testing::Scratch dir;
    if (clip.extension() == ".webp") {
        const Path copy = strip_clip(clip, dir / "copy");
        check_names_nobody(copy);
        CHECK(webp_frames(copy) == webp_frames(clip));
    } else {
        const bool alpha = clip.filename() == "transparency.webm";
        check_stripped(clip, dir, alpha ? "-c:v libvpx-vp9" : "");
    }
}

void check_shared_clips(bool large) {
    const Path clips = testing::shared("clips");
    int checked = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(clips)) {
        const Path extension = entry.path().extension();
        if (extension.empty() || extension == ".txt" || extension == ".tsv") continue;
        if ((entry.file_size() > 100'000) != large) continue;
        check_shared_clip(entry.path());
        ++checked;
    }
    REQUIRE(checked > 0);
}

TEST_CASE("a stripped video names nobody, plays the same, and keeps its coded pictures") {
    const auto [name, arguments] = GENERATE(table<std::string, std::string>({
        {"aac.mp4", pictures + tone + h264 + "-colorspace bt709 -color_primaries bt709"},
        {"sound_late.mp4", pictures + "-itsoffset 0.25 " + tone + h264},
        {"sound_early.mov", tone + "-itsoffset 0.25 " + pictures + h264 + "-fps_mode passthrough"},
        {"open_gop.mkv", pictures + tone + h264 + "-x264-params open-gop=1:keyint=8 -c:a flac"},
        {"broadcast.ts", pictures + tone + h264 + "-c:a aac"},
        {"variable.mp4", pictures + h264 + "-vf select=lt(mod(n\\,5)\\,3),setsar=2 -fps_mode vfr"},
        {"hevc.mp4", pictures + "-c:v libx265 -x265-params log-level=none -color_range pc"},
        {"opus.webm", pictures + tone + "-c:v libvpx-vp9 -deadline realtime -c:a libopus"},
        {"vorbis.webm", pictures + tone + "-c:v libvpx -c:a libvorbis"},
        {"no_clock.mkv", pictures + "-c:v libvpx -bsf:v setts=ts=0"},
        {"prores.mov", pictures + tone + "-c:v prores_ks -vendor Lavf -c:a pcm_s24le"},
        {"jpeg.avi", pictures + "-c:v mjpeg"},
    }));
    const testing::Scratch dir;
    const Path clip = made(dir / name, arguments + tags);
    REQUIRE(bytes_in(clip).contains(name.ends_with(".ts") ? "x264 -" : "AcmeGen"));
    const Stripped copy = check_stripped(clip, dir);
    CHECK(copy.path == dir / "copy.mp4");
    CHECK_FALSE(copy.transcoded);
}

TEST_CASE("stripping keeps an edit list and a rotation, and drops user data and a C2PA box") {
    const testing::Scratch dir;
    const Path plain = made(dir / "plain.mp4", pictures + tone + h264);
    const Path cut =
        made(dir / "cut.mp4",
             fmt::format("-ss 0.2 -i {} -c copy -bsf:v h264_metadata=sei_user_data={}+AcmeGen",
                         plain.string(), "086f3693-b7b3-4f2c-9653-21492feee5b8"));
    std::string bytes = bytes_in(cut) + "\0\0\0\x24uuid0123456789abcdefc2pa AcmeGen"s;
    const std::string quarter_turn = "\0\0\0\0\0\1\0\0\0\0\0\0\xFF\xFF\0\0\0\0\0\0"s;
    bytes.replace(bytes.find("tkhd") + 44, quarter_turn.size(), quarter_turn);
    const Path clip = dir.write("turned.mp4", bytes);

    const Played result = check_stripped(clip, dir).played;
    CHECK(result.pictures.size() == 19);
    CHECK_THAT(result.format, ContainsSubstring("64x96"));
    CHECK(result.audio_codec == "aac");
}

TEST_CASE("stripping keeps the alpha that WebM holds beside the picture") {
    const testing::Scratch dir;
    const Path clip = made(dir / "alpha.webm",
                           pictures + "-vf format=yuva420p,geq=lum=p(X\\,Y):a=X+N -c:v libvpx-vp9" +
                               " -deadline realtime" + tags);
    check_stripped(clip, dir, "-c:v libvpx-vp9");
}

TEST_CASE("sound after a gap keeps its place in a stripped copy") {
    const testing::Scratch dir;
    const Path clip =
        made(dir / "gap.mkv",
             pictures + tone + h264 + "-af asetpts=PTS+gte(T\\,0.5)*0.25/TB -c:a pcm_s16le");
    const std::string sound =
        testing::ffmpeg("-i", {strip_clip(clip, dir / "copy"), "-f", "s16le", "-"});
    CHECK(static_cast<double>(sound.size()) / 2 / 44100 == Approx(1.25).margin(0.001));
}

TEST_CASE("stripping drops an AV1 metadata unit") {
    const testing::Scratch dir;
    std::string bytes = bytes_in(made(dir / "plain.ivf", pictures + "-c:v libaom-av1 -cpu-used 8"));
    // After the temporal delimiter of the first frame, whose size is the number at byte 32.
    const std::string unit = "\x2A\x09\x06"s + "AcmeGen\x80";
    bytes.insert(46, unit);
    const unsigned size = static_cast<unsigned char>(bytes[32]) +
                          256U * static_cast<unsigned char>(bytes[33]) + unit.size();
    bytes[32] = static_cast<char>(size);
    bytes[33] = static_cast<char>(size >> 8);
    CHECK_FALSE(check_stripped(dir.write("signed.ivf", bytes), dir).transcoded);
}

TEST_CASE("pictures that cannot be cleaned in place are stored again without loss") {
    const testing::Scratch dir;
    SECTION("a codec with text of its own") {
        check_stripped(made(dir / "a.mp4", pictures + tone + "-c:v mpeg4 -bf 2" + tags), dir);
    }
    SECTION("packets with no times") {
        check_stripped(made(dir / "a.avi", pictures + h264 + tags), dir);
    }
    SECTION("RGB with alpha") {
        const Path clip = made(dir / "a.mkv", pictures + "-c:v ffv1 -pix_fmt bgra" + tags);
        CHECK(played(strip_clip(clip, dir / "copy"), "").pictures == played(clip, "").pictures);
    }
    SECTION("4:4:4 that FFmpeg decodes differently once it has read an old x264 version") {
        const Path recent = made(dir / "a.mp4", pictures + "-c:v libx264 -pix_fmt yuv444p");
        std::string bytes = bytes_in(recent);
        const Path old = dir.write("old.mp4", bytes.replace(bytes.find("core ") + 5, 3, "148"));
        REQUIRE(played(old, "").pictures != played(recent, "").pictures);
        check_stripped(old, dir);
    }
}

TEST_CASE("a stripped image keeps its pixels and loses its text") {
    const std::string png_text = "\0\0\0\x0BtEXtkey\0AcmeGen\0\0\0\0"s;
    const testing::Scratch dir;
    const auto planted = [&](const std::string& name, const std::string& arguments,
                             const std::string& before, int shift, const std::string& text) {
        std::string bytes = bytes_in(made(dir / name, pictures + arguments));
        return dir.write(name, bytes.insert(bytes.find(before) + shift, text) + "AcmeGen");
    };
    CHECK(check_stripped(planted("a.png", "-frames 1", "IDAT", -4, png_text), dir).path ==
          dir / "copy.png");
    CHECK(check_stripped(planted("a.apng", "", "acTL", -4, png_text), dir).path ==
          dir / "copy.mp4");
    CHECK(check_stripped(planted("a.gif", "", "!\xFF\x0BNETS", 0, "!\xFE\7AcmeGen\0"s), dir).path ==
          dir / "copy.mp4");
    CHECK(check_stripped(made(dir / "a.tiff", pictures + "-frames 1 -pix_fmt rgb48le"), dir).path ==
          dir / "copy.tiff");

    // Little-endian EXIF: the maker, then a quarter turn.
    const std::string exif =
        "\xFF\xE1\0\x36"
        "Exif\0\0II*\0\x08\0\0\0\2\0"
        "\x0F\1\2\0\x08\0\0\0\x26\0\0\0"
        "\x12\1\3\0\1\0\0\0\6\0\0\0"
        "\0\0\0\0AcmeGen\0"s;
    const Stripped photo = check_stripped(planted("a.jpg", "-frames 1", "\xFF\xDB", 0, exif), dir);
    CHECK(photo.path == dir / "copy.jpg");
    CHECK_THAT(photo.played.format, ContainsSubstring("64x96"));
}

TEST_CASE("a stripped animated WebP keeps its frames and their lengths") {
    const testing::Scratch dir;
    std::string bytes = bytes_in(made(dir / "a.webp", pictures + "-c:v libwebp_anim"));
    bytes += "EXIF\x07\0\0\0AcmeGen\0C2PA\x08\0\0\0AcmeGen!"s;
    bytes[20] |= 0x08;
    for (std::size_t i = 0; i < 4; ++i)
        bytes[4 + i] = static_cast<char>((bytes.size() - 8) >> 8 * i);
    const Path clip = dir.write("a.webp", bytes);
    const Path copy = strip_clip(clip, dir / "copy");
    CHECK(copy == dir / "copy.mp4");
    check_names_nobody(copy);
    CHECK(webp_frames(copy).size() == 24);
    CHECK(webp_frames(copy) == webp_frames(clip));
}

TEST_CASE("a stripped folder holds its images in order, under plain numbers, and nothing else") {
    const testing::Scratch dir;
    dir.write("in/AcmeGen.txt", "AcmeGen");
    made(dir / "in/AcmeGen_%d.jpg", pictures + "-frames 3 -start_number 9");
    CHECK(strip_clip(dir / "in", dir / "copy") == dir / "copy");
    CHECK(std::ranges::distance(std::filesystem::directory_iterator(dir / "copy")) == 3);
    for (int i = 0; i < 3; ++i) {
        const Path copy = dir / fmt::format("copy/00000{}.jpg", i);
        check_names_nobody(copy);
        CHECK(played(copy, "").pictures ==
              played(dir / fmt::format("in/AcmeGen_{}.jpg", 9 + i), "").pictures);
    }
}

TEST_CASE("a file that cannot be stripped is refused, and leaves nothing") {
    const testing::Scratch dir;
    const testing::Scratch out;
    const std::string png = bytes_in(made(dir / "a.png", pictures + "-frames 1"));
    CHECK_THROWS_WITH(strip_clip(dir.write("a.png", png.substr(0, 99)), out / "copy"),
                      ContainsSubstring("cut short"));
    CHECK_THROWS_WITH(strip_clip(dir.write("a.mp4", "<html>"), out / "copy"),
                      ContainsSubstring("not a video"));
    CHECK_THROWS_WITH(strip_clip(made(dir / "a.wav", tone), out / "copy"),
                      ContainsSubstring("no pictures"));
    CHECK_THROWS_WITH(strip_clip(dir / "absent.mp4", out / "copy"), ContainsSubstring("missing"));
    CHECK(std::filesystem::is_empty(out.path()));
}

TEST_CASE("small outside clips are stripped unchanged", "[shared]") { check_shared_clips(false); }

// Hidden because it takes minutes. Run it with `test_media "[large]"`.
TEST_CASE("large outside clips are stripped unchanged", "[.][large]") { check_shared_clips(true); }

}  // namespace
}  // namespace stripping
