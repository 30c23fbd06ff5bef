#include "media/decode/clip_reader.hpp"
#include "media/encode/still.hpp"
#include "reel/barcodes.hpp"
#include "reel/reel.hpp"

namespace clipjury {
namespace {

// Orange at the top left, blue at the top right, and green below.
const std::string flag =
    "color=0x30A050:s=256x144,format=rgb24,split=3[a][b][c];"
    "[b]crop=128:72,lutrgb=224:112:32[orange];[c]crop=128:72,lutrgb=32:64:208[blue];"
    "[a]lutrgb=48:160:80[green];[green][orange]overlay=format=rgb[left];"
    "[left][blue]overlay=128:0:format=rgb,format=rgb24,";
using Levels = std::array<int, 3>;
constexpr Levels orange{224, 112, 32};
constexpr Levels blue{32, 64, 208};
constexpr Levels green{48, 160, 80};

// Of the top left, the top right and the bottom left of the one pane.
void check_corners(const Path& clip, const std::array<Levels, 3>& expected) {
    const Path out = clip.parent_path() / "reel.mp4";
    write_clip_reel({{{"", {clip}}}}, {.output = out});
    const testing::Screening reel(out);
    const int x = reel.size().width / 2;
    const int y = reel.size().height / 2;
    const std::array seen{reel.colour(0, x - 60, y - 60), reel.colour(0, x + 60, y - 60),
                          reel.colour(0, x - 60, y + 90)};
    for (std::size_t corner = 0; corner < seen.size(); ++corner) {
        for (std::size_t i = 0; i < 3; ++i) {
            CAPTURE(corner, i);
            CHECK(seen[corner][i] == Approx(expected[corner][i]).margin(4));
        }
    }
}

}  // namespace

TEST_CASE("a clip keeps its colours, however they were stored") {
    const auto [filters, options] = GENERATE(table<std::string, std::string>({
        {"scale=out_color_matrix=bt709,format=yuv420p", "-colorspace bt709"},
        {"scale=out_color_matrix=bt601,format=yuv420p", "-colorspace smpte170m"},
        {"scale=out_color_matrix=bt601,format=yuv422p", ""},
        {"scale=out_color_matrix=bt601:out_range=pc,format=yuvj420p", "-color_range pc"},
        {"scale=out_color_matrix=bt709,format=yuv444p10le", "-colorspace bt709"},
        {"format=rgb24", "-c:v png"},
        {"format=rgba", "-c:v png"},
    }));
    CAPTURE(filters, options);
    const testing::Scratch dir;
    testing::ffmpeg("-filter_complex " + flag + filters + " -frames:v 1 " + options,
                    {dir / "clip.mov"});
    check_corners(dir / "clip.mov", {orange, blue, green});
}

TEST_CASE("what is clear lies over black") {
    const testing::Scratch dir;
    testing::ffmpeg("-filter_complex " + flag + "format=rgba,lutrgb=a=128 -frames:v 1",
                    {dir / "clip.png"});
    check_corners(dir / "clip.png", {{{112, 56, 16}, {16, 32, 104}, {24, 80, 40}}});
}

TEST_CASE("a turned clip and an HDR clip look as they do in a still") {
    const testing::Scratch dir;
    const Path clip = dir / "clip.mp4";
    const bool turned = GENERATE(true, false);
    testing::ffmpeg("-filter_complex " + flag +
                        "format=yuv420p10le -frames:v 1 -bsf:v h264_metadata=" +
                        (turned ? "display_orientation=insert:rotate=90"
                                : "transfer_characteristics=18:colour_primaries=9"),
                    {clip});
    const Picture picture = ClipReader({clip}).read({}).value();
    REQUIRE((turned ? picture.orientation.transposed : picture.colour.needs_mapping()));
    const RgbaImage still = to_rgba(picture, {16, 16});
    const auto at = [&](int x, int y) {
        const std::uint8_t* pixel = &still.pixels[still.offset(x, y)];
        return Levels{pixel[0], pixel[1], pixel[2]};
    };
    check_corners(clip, {at(3, 3), at(12, 3), at(3, 12)});
}

}  // namespace clipjury
