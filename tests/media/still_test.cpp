#include "media/encode/still.hpp"

#include <fmt/core.h>

#include <cmath>

#include "media/awkward.hpp"
#include "media/convert.hpp"
#include "media/decode/clip_reader.hpp"

namespace clipjury {
namespace {

RgbaImage first_still(const ClipFile& file) {
    const Picture picture = ClipReader(file).read({0}).value();
    return to_rgba(picture, picture.display);
}

RgbaImage image_from(const std::string& bytes, Size size) {
    RgbaImage image(size);
    REQUIRE(bytes.size() == image.pixels.size());
    std::ranges::copy(bytes, image.pixels.begin());
    return image;
}

RgbaImage still_by_ffmpeg(const Path& file, Size size, const std::string& filters) {
    return image_from(testing::ffmpeg("-i", {file, "-vf", filters, "-frames:v", "1", "-pix_fmt",
                                             "rgba", "-f", "rawvideo", "-"}),
                      size);
}

int levels_apart(const RgbaImage& a, std::size_t in_a, const RgbaImage& b, std::size_t in_b,
                 std::size_t channels) {
    int worst = 0;
    for (std::size_t c = 0; c < channels; ++c) {
        worst = std::max(worst, std::abs(a.pixels[in_a + c] - b.pixels[in_b + c]));
    }
    return worst;
}

// Away from edges, the way in which chroma is interpolated makes no difference.
bool is_flat_around(const RgbaImage& image, int x, int y) {
    for (int i = 0; i < 25; ++i) {
        const std::size_t other = image.offset(x + i % 5 - 2, y + i / 5 - 2);
        if (levels_apart(image, image.offset(x, y), image, other, 3) > 2) return false;
    }
    return true;
}

// A grey of one code value, as ten-bit BT.2020 video with that transfer, in levels on screen.
int shown_grey(const testing::Scratch& dir, const std::string& transfer, double signal) {
    testing::ffmpeg(
        fmt::format("-f lavfi -i nullsrc=s=16x16 -vf format=yuv420p10le,geq=lum={}:cb=512:cr=512,"
                    "setparams=range=tv:color_primaries=bt2020:colorspace=bt2020nc:color_trc={} "
                    "-frames:v 1 -c:v ffv1",
                    nearest(64 + 876 * signal), transfer),
        {dir / "grey.mkv"});
    const RgbaImage image = first_still({dir / "grey.mkv"});
    CHECK(std::abs(image.pixels[0] - image.pixels[2]) <= 1);
    return image.pixels[1];
}

// How far from plain grey the part of a zone plate is that is too fine for `size` to hold.
double aliasing(const std::string& luma, int size) {
    double squares = 0;
    int count = 0;
    for (int i = 0; i < size * size; ++i) {
        if (std::hypot(i % size - size / 2, i / size - size / 2) < size / 4.0) continue;
        squares += std::pow(static_cast<std::uint8_t>(luma[i]) - 128, 2);
        ++count;
    }
    return std::sqrt(squares / count);
}

}  // namespace

TEST_CASE("every kind of clip is shown the right way up, within 3 levels of FFmpeg") {
    const auto stills = testing::from_every_clip("", [](const testing::AwkwardClip& clip) {
        return fmt::format(
            "-vf scale={}:{}:flags=bilinear+accurate_rnd+full_chroma_int "
            "-frames:v 1 -pix_fmt rgba",
            clip.display.width, clip.display.height);
    });
    for (const testing::AwkwardClip& clip : testing::awkward_clips()) {
        if (clip.name == "studio_grey.mkv") continue;  // FFmpeg 5.1 ignores its range.
        INFO(clip.name);
        const RgbaImage ours = first_still({testing::awkward(clip.name)});
        const RgbaImage theirs = image_from(stills.at(clip.name).at(0), clip.display);
        REQUIRE(ours.size == theirs.size);
        int worst = 0;
        int compared = 0;
        for (int y = 2; y < ours.size.height - 2; ++y) {
            for (int x = 2; x < ours.size.width - 2; ++x) {
                if (!is_flat_around(theirs, x, y)) continue;
                const std::size_t at = ours.offset(x, y);
                worst = std::max(worst, levels_apart(ours, at, theirs, at, 4));
                ++compared;
            }
        }
        CHECK(compared > 100);
        CHECK(worst <= 3);
    }
}

TEST_CASE("colour edges lie where H.264 puts its chroma") {
    const RgbaImage ours = first_still({testing::awkward("plain.mp4")});
    const RgbaImage theirs = still_by_ffmpeg(
        testing::awkward("plain.mp4"), ours.size,
        "scale=flags=bilinear+accurate_rnd:in_h_chr_pos=0:in_v_chr_pos=128,format=yuv444p,"
        "scale=flags=accurate_rnd+full_chroma_int");
    CHECK(levels_apart(ours, 0, theirs, 0, ours.pixels.size()) <= 3);
}

TEST_CASE("monochrome video in the studio range reaches black and white") {
    const RgbaImage ours = first_still({testing::awkward("studio_grey.mkv")});
    const std::string& luma = testing::straight_decode("studio_grey.mkv").at(0);
    double worst = 0;
    for (std::int64_t i = 0; i < ours.size.area(); ++i) {
        const double level = (static_cast<std::uint8_t>(luma[i]) - 16) * 255.0 / 219;
        worst = std::max(worst, std::abs(ours.pixels[4 * i] - std::clamp(level, 0.0, 255.0)));
    }
    CHECK(worst <= 1);
}

TEST_CASE("a matrix comes from the tag, else from the study, else from the size") {
    const RgbaImage red = first_still({testing::awkward("red_small_709.mp4"), Matrix::bt601});
    CHECK((red.pixels[0] >= 252 && red.pixels[1] <= 3 && red.pixels[2] <= 3));

    const Path untagged = testing::awkward("plain.mp4");
    const Colour guessed = ClipReader({untagged}).read({0}).value().colour;
    CHECK((guessed.matrix == Matrix::bt601 && guessed.matrix_guessed));
    CHECK(ClipReader({untagged, Matrix::bt709}).read({0}).value().colour.matrix == Matrix::bt709);
    CHECK(guess_matrix({1024, 576}) == Matrix::bt601);
    CHECK(guess_matrix({480, 1280}) == Matrix::bt709);
    CHECK(guess_matrix({640, 640}) == Matrix::bt709);
}

TEST_CASE("PQ and HLG keep their mid-tones and roll their highlights off") {
    // ITU-R BT.2408: an 18% grey card is 26 nits, at 38% on both curves. Reference white is 203
    // nits, at 58% PQ and 75% HLG. 1,000 nits is at 75% PQ and 100% HLG.
    const testing::Scratch dir;
    const double card = 255 * std::pow(26.0 / 203, 1 / 2.4);
    CHECK(shown_grey(dir, "smpte2084", 0.38) == Approx(card).margin(3));
    CHECK(shown_grey(dir, "arib-std-b67", 0.38) == Approx(card).margin(3));
    CHECK(shown_grey(dir, "smpte2084", 0) == 0);
    const int white = shown_grey(dir, "smpte2084", 0.58);
    const int highlight = shown_grey(dir, "smpte2084", 0.75);
    CHECK(shown_grey(dir, "arib-std-b67", 0.75) == Approx(white).margin(2));
    CHECK(shown_grey(dir, "arib-std-b67", 1) == Approx(highlight).margin(2));
    CHECK((white > 210 && highlight > white + 10 && highlight < 255));
}

TEST_CASE("BT.709 red within BT.2020 primaries comes out as pure red") {
    // The first column of the matrix in ITU-R BT.2087.
    const auto encoded = [](float light) { return std::pow(light, 1 / 2.4F); };
    const Rgb shown = to_display({encoded(0.6274F), encoded(0.0691F), encoded(0.0164F)},
                                 {.primaries = Primaries::bt2020});
    CHECK((shown[0] > 0.99F && shown[1] < 0.03F && shown[2] < 0.03F));
}

TEST_CASE("a scaled-down zone plate aliases no more than with FFmpeg's area filter") {
    const testing::Scratch dir;
    const std::string plate = (dir / "plate.mkv").string();
    testing::ffmpeg(
        "-f lavfi -i nullsrc=s=512x512,format=yuv420p,geq=cb=128:cr=128:lum="
        "'128+100*cos(PI*(pow(X-256,2)+pow(Y-256,2))/512)' -frames:v 1 -c:v ffv1",
        {plate});
    const Picture picture = ClipReader({plate}).read({0}).value();
    for (const int size : {128, 150, 230}) {
        const auto by_ffmpeg = [&](const char* filter) {
            const std::string scale = fmt::format("scale={0}:{0}:flags={1}", size, filter);
            return aliasing(testing::ffmpeg("-i", {plate, "-vf", scale, "-f", "rawvideo", "-"}),
                            size);
        };
        const double ours =
            aliasing(testing::samples_of(PictureConverter().resized(picture, {size, size})), size);
        CHECK(ours <= by_ffmpeg("area") + 0.1);  // The two round differently.
        CHECK(ours < by_ffmpeg("neighbor") / 2);
    }
}

TEST_CASE("a saved PNG holds the same pixels, with their alpha") {
    const testing::Scratch dir;
    for (const char* name : {"odd_size.webm", "alpha.mov"}) {
        const RgbaImage image = first_still({testing::awkward(name)});
        const Path saved = dir.write("still.png", encode_png(image));
        CHECK((still_by_ffmpeg(saved, image.size, "null").pixels == image.pixels));
    }
}

}  // namespace clipjury
