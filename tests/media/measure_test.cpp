// Every expected figure is the ffmpeg program's.
#include "media/measure/measure.hpp"

#include <cmath>
#include <regex>

#include "media/pixels.hpp"
#include "media/timecode.hpp"
#include "support/support.hpp"

namespace clipjury {
namespace {

struct Measured {
    Path make(const std::string& name, const std::string& options,
              const std::string& source = "s=96x64:r=24:d=0.5") const {
        testing::ffmpeg("-f lavfi -i testsrc2=" + source + " " + options,
                        {(folder / name).string()});
        return folder / name;
    }

    static Measurement of(const Path& reference, const Path& clip, int lag = 0) {
        ClipReader wanted({reference});
        ClipReader own({clip});
        return measure(wanted, own, {lag, std::filesystem::is_directory(clip)});
    }

    // `before` prepares the clip as [a] and the reference as [b].
    static std::vector<double> by_ffmpeg(const Path& reference, const Path& clip,
                                         const std::string& before, const std::string& filter,
                                         const std::string& key) {
        const std::string log =
            testing::ffmpeg("-i", {clip.string(), "-i", reference.string(), "-lavfi",
                                   before + "[a][b]" + filter + "=shortest=1,metadata=print:file=-",
                                   "-f", "null", "-"});
        const std::regex value("lavfi\\." + filter + "\\." + key + "=(\\S+)");
        std::vector<double> values;
        for (std::sregex_iterator at(log.begin(), log.end(), value), end; at != end; ++at)
            values.push_back(std::stod((*at)[1]));
        return values;
    }

    static void require_equal(const Path& reference, const Path& clip, const Measurement& ours,
                              const std::string& before = "[0]null[a];[1]null[b];") {
        CHECK(ours.of(Metric::psnr).frames ==
              by_ffmpeg(reference, clip, before, "psnr", "psnr_avg"));
        CHECK(ours.of(Metric::ssim).frames == by_ffmpeg(reference, clip, before, "ssim", "All"));
    }

    testing::Scratch folder;
};

TEST_CASE_METHOD(Measured, "PSNR and SSIM are the ffmpeg program's, frame by frame", "[measure]") {
    const std::string format = GENERATE("yuv420p", "yuv422p10le", "yuv444p", "gbrp");
    const Path reference = make("a.mkv", "-c:v ffv1 -vf format=" + format);
    const Path clip = make("b.mkv", "-c:v ffv1 -vf noise=alls=20:allf=t,format=" + format);
    const Measurement ours = of(reference, clip);
    REQUIRE(ours.frames() == 12);
    CHECK(ours.notes.empty());
    require_equal(reference, clip, ours);
}

TEST_CASE_METHOD(Measured, "overall PSNR is that of the mean error, and finite beside equal frames",
                 "[measure]") {
    const Path reference = make("a.mkv", "-c:v ffv1");
    const Path clip = make("b.mkv", "-c:v ffv1 -vf boxblur=enable='eq(n,7)'");
    const MetricValues psnr = of(reference, clip).of(Metric::psnr);
    CHECK(psnr.worst() == 7);
    CHECK(std::isinf(psnr.frames[0]));
    const double error =
        by_ffmpeg(reference, clip, "[0]null[a];[1]null[b];", "psnr", "mse_avg").at(7);
    CHECK(std::abs(psnr.overall - 10 * std::log10(255 * 255 / (error / 12))) < 1e-4);
    CHECK(std::isinf(of(reference, reference).of(Metric::psnr).overall));
}

TEST_CASE_METHOD(Measured, "another size, format or length is measured as the notes say",
                 "[measure]") {
    const Path reference = make("a.mkv", "-c:v ffv1");
    const Path clip = make("b.mkv", "-c:v ffv1 -pix_fmt yuv444p", "s=48x32:r=24:d=0.25");
    const Measurement ours = of(reference, clip);
    CHECK(ours.notes ==
          std::vector<std::string>{"Scaled from 48x32 to 96x64, bicubic.",
                                   "Converted from yuv444p to yuv420p.",
                                   "Measured only the 6 frames that both clips have."});
    require_equal(reference, clip, ours,
                  "[0]scale=96:64:flags=bicubic,format=yuv420p[a];[1]null[b];");
}

TEST_CASE_METHOD(Measured, "a clip equals itself in any range and matrix", "[measure]") {
    const std::string range = GENERATE("pc", "tv");
    const std::string matrix = GENERATE("bt709", "smpte170m", "bt2020nc");
    const Path clip =
        make("a.mkv", "-c:v ffv1 -vf setparams=range=" + range + ":colorspace=" + matrix);
    CHECK(std::isinf(of(clip, clip).of(Metric::psnr).overall));
}

// Rounding to 8 bits leaves over 45 dB. A wrong range or matrix leaves about 30.
TEST_CASE_METHOD(Measured, "one picture as RGB and as YUV of either range differs only by rounding",
                 "[measure]") {
    const std::string matrix = GENERATE("bt709", "smpte170m");
    const auto as_yuv = [&](const std::string& range) {
        return make(
            range + ".mkv",
            fmt::format("-c:v ffv1 -vf format=gbrp,scale=out_range={0}:out_color_matrix={1},"
                        "format=yuv444p,setparams=range={0}:colorspace={1}",
                        range, matrix));
    };
    const std::array clips{make("rgb.mkv", "-c:v ffv1 -vf format=gbrp"), as_yuv("pc"),
                           as_yuv("tv")};
    for (const Path& reference : clips) {
        for (const Path& clip : clips) {
            CAPTURE(matrix, reference.filename(), clip.filename());
            CHECK(of(reference, clip).of(Metric::psnr).overall > 45);
        }
    }
}

TEST_CASE_METHOD(Measured, "a lag pairs other frames", "[measure]") {
    const Path reference = make("a.mkv", "-c:v ffv1");
    const Path clip = make("b.mkv", "-c:v ffv1 -vf trim=start_frame=3,setpts=PTS-STARTPTS");
    const Measurement ours = of(reference, clip, 3);
    CHECK(ours.frames() == 9);
    CHECK(ours.of(Metric::ssim).overall == 1);
    CHECK(of(clip, reference, -3).first == Frame{3});
    CHECK(of(reference, clip).of(Metric::ssim).overall < 1);
    CHECK_THROWS_WITH(of(reference, clip, 12),
                      Catch::Matchers::EndsWith("in common with the reference"));
}

TEST_CASE_METHOD(Measured, "frames pair up by time past a dropped one, and images by number",
                 "[measure]") {
    const std::string source = "s=96x64:r=16:d=1";
    const Path reference = make("a.mkv", "-vf format=gbrp -c:v ffv1", source);
    const Path dropped = make(
        "b.mkv", "-vf format=gbrp,select='not(eq(n,5))' -fps_mode passthrough -c:v ffv1", source);
    const Measurement copy = of(reference, dropped);
    CHECK(copy.frames() == 15);
    CHECK(copy.of_reference.at(5) == Frame{6});
    CHECK(std::isinf(copy.of(Metric::psnr).overall));
    CHECK(copy.notes == std::vector<std::string>{
                            "It has dropped or merged 1 frame, so frames were paired by time."});
    CHECK(of(dropped, reference).of_reference.at(5) == Frame{4});
    CHECK(of(dropped, reference).of_reference.back() == Frame{14});

    std::filesystem::create_directory(folder / "frames");
    testing::ffmpeg("-i", {reference.string(), (folder / "frames/%03d.png").string()});
    CHECK(std::isinf(of(reference, folder / "frames").of(Metric::psnr).overall));
}

TEST_CASE_METHOD(Measured, "another rate or shape is refused with the cause", "[measure]") {
    const Path reference = make("a.mp4", "");
    CHECK_THROWS_WITH(
        of(reference, make("b.mp4", "", "s=96x64:r=25:d=1")),
        Catch::Matchers::StartsWith("it has 25 frames a second and the reference has 24"));
    CHECK_THROWS_WITH(of(reference, make("c.mp4", "", "s=64x64:r=24:d=1")),
                      Catch::Matchers::EndsWith("another shape"));
}

TEST_CASE("a pixel is read where it is displayed, and a histogram leaves masks out", "[measure]") {
    const std::array<std::uint8_t, 4> green{10, 20, 30, 40};
    const std::array<std::uint8_t, 4> blue{};
    const std::array<std::uint8_t, 4> red{255, 255, 255, 255};
    Picture picture{
        .planes = {{green.data(), 2, {2, 2}}, {blue.data(), 2, {2, 2}}, {red.data(), 2, {2, 2}}},
        .colour = {.matrix = Matrix::rgb, .full_range = true}};
    CHECK(pixel_value(picture, 0.9, 0.1).stored == std::array{255, 20, 0});
    const Histogram histogram =
        histogram_of(picture, {0, 0, 1, 1}, std::array{Region{0, 0.5, 1, 0.5}});
    CHECK(histogram.shares[0][63] == 1);
    CHECK(histogram.shares[1][10 / 4] == 0.5);
    CHECK(histogram.shares[1][30 / 4] == 0);
    picture.orientation = {.mirror_x = true, .transposed = true};  // A quarter turn clockwise.
    CHECK(pixel_value(picture, 0.9, 0.1).shown == std::array{255, 10, 0});
}

TEST_CASE_METHOD(Measured, "timecode is read from a file, and drops labels as SMPTE does",
                 "[measure]") {
    CHECK(start_timecode(make("a.mov", "-timecode 10:00:00:05")) == "10:00:00:05");
    CHECK(start_timecode(make("b.mp4", "")).empty());
    const TimecodeRate ntsc{30, true};
    CHECK(ntsc.label(1800) == "00:01:00;02");
    CHECK_FALSE(ntsc.count("00:01:00;01"));
    for (int count = 0; count < 200'000; count += 97)
        REQUIRE(ntsc.count(ntsc.label(count)) == count);
    for (const char* wrong : {"", "1:2:3", "0:0:0:30", "0:0:0:0:0", "0:0:0:99999999999", "a:b:c:d"})
        CHECK_FALSE(ntsc.count(wrong));
}

}  // namespace
}  // namespace clipjury
