#include "media/encode/encoder.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "media/encode/web_clip.hpp"
#include "support/support.hpp"

using namespace clipjury;

namespace {

constexpr Size encoded_size{96, 64};

void add_plain_frames(Mp4Encoder& encoder, std::uint32_t rgb, int count) {
    const std::vector<std::uint32_t> pixels(encoded_size.area(), rgb);
    for (int i = 0; i < count; ++i) {
        encoder.add_rgb({reinterpret_cast<const std::uint8_t*>(pixels.data()), 4 * 96});
    }
}

std::string probed_entries(const Path& file, const std::string& entries) {
    return testing::output_of(
        {"ffprobe", "-v", "fatal", "-show_entries", entries, "-of", "compact=p=0", file});
}

// Y, Cb and Cr of the first pixel, as the ffmpeg program decodes them.
std::array<int, 3> first_yuv_pixel(const Path& file) {
    const std::string planes = testing::ffmpeg("-i", {file, "-f", "rawvideo", "-"});
    const auto at = [&](std::int64_t i) { return int{static_cast<unsigned char>(planes.at(i))}; };
    return {at(0), at(encoded_size.area()), at(encoded_size.area() * 5 / 4)};
}

}  // namespace

TEST_CASE("an encoded file has the frames, rate, keyframes and colour tags that were asked for") {
    const testing::Scratch dir;
#ifdef _WIN32
    const Path file = dir / "100%d.mp4";
#else
    const Path file = dir / "a:b 100%d.mp4";
#endif
    Mp4Encoder encoder(file, {.size = encoded_size,
                              .frame_length = Time(std::chrono::seconds(1001)) / 30000,
                              .keyframe_interval = 20});
    add_plain_frames(encoder, 0xFF0000, 7);
    add_plain_frames(encoder, 0x0000FF, 23);
    encoder.finish();

    CHECK(probed_entries(file,
                         "stream=codec_name,pix_fmt,color_range,color_space,color_transfer,"
                         "color_primaries,r_frame_rate,duration,nb_frames") ==
          "codec_name=h264|pix_fmt=yuv420p|color_range=tv|color_space=bt709|color_transfer=bt709|"
          "color_primaries=bt709|r_frame_rate=30000/1001|duration=1.001000|nb_frames=30\n");
    CHECK(std::ranges::count(probed_entries(file, "packet=flags"), 'K') == 2);
    // BT.709 puts pure red at 63, 102, 240; BT.601 would give 81, 90, 240.
    const auto [y, cb, cr] = first_yuv_pixel(file);
    CHECK(y == Approx(63).margin(1));
    CHECK(cb == Approx(102).margin(1));
    CHECK(cr == Approx(240).margin(1));
}

TEST_CASE("planes are encoded as they are given") {
    const testing::Scratch dir;
    Mp4Encoder encoder(dir / "a.mp4", {.size = encoded_size});
    const std::vector<std::uint8_t> y(encoded_size.area() * 2, 50);
    const std::vector<std::uint8_t> cb(encoded_size.area(), 100);
    const std::vector<std::uint8_t> cr(encoded_size.area(), 200);
    encoder.add_yuv({{{y.data(), 128}, {cb.data(), 64}, {cr.data(), 64}}});
    encoder.finish();
    const std::array<int, 3> pixel = first_yuv_pixel(dir / "a.mp4");
    CHECK(pixel[0] == Approx(50).margin(1));
    CHECK(pixel[1] == Approx(100).margin(1));
    CHECK(pixel[2] == Approx(200).margin(1));
}

TEST_CASE("an encoded click is heard at its own sample, in its own channel") {
    const testing::Scratch dir;
    Mp4Encoder encoder(dir / "a.mp4", {.size = encoded_size, .sample_rate = 48000});
    std::vector<float> sound(96000);
    constexpr std::ptrdiff_t click = 2 * 30001 + 1;
    sound[click] = 1;
    for (std::size_t at = 0; at < sound.size(); at += 4000) {
        add_plain_frames(encoder, 0x808080, 1);
        encoder.add_sound(std::span(sound).subspan(at, 4000));
    }
    encoder.finish();

    const std::string bytes = testing::ffmpeg("-i", {dir / "a.mp4", "-f", "f32le", "-"});
    std::vector<float> heard(bytes.size() / sizeof(float));
    std::memcpy(heard.data(), bytes.data(), bytes.size());
    CHECK(heard.size() >= sound.size());
    CHECK(std::ranges::max_element(heard) - heard.begin() == click);
}

TEST_CASE("a sequence whose images are numbered anew is another clip for a browser") {
    const testing::Scratch dir;
    for (const char* name : {"1.png", "2.png", "3.png"}) dir.write(Path("shot") / name, "");
    const std::string before = web_clip_recipe({dir / "shot"}, {});
    CHECK(web_clip_recipe({dir / "shot"}, {}) == before);
    std::filesystem::rename(dir / "shot/3.png", dir / "shot/5.png");
    CHECK(web_clip_recipe({dir / "shot"}, {}) != before);
}

TEST_CASE("an encoder that fails or is abandoned leaves no file") {
    const testing::Scratch dir;
    CHECK_THROWS_WITH(Mp4Encoder(dir / "a.mp4", {.size = {95, 64}}), ContainsSubstring("even"));
    CHECK_THROWS_WITH(Mp4Encoder(dir / "none/a.mp4", {.size = encoded_size}),
                      ContainsSubstring("cannot create"));
    CHECK_THROWS_WITH(Mp4Encoder(dir / "a.mp4", {.size = encoded_size}).finish(),
                      ContainsSubstring("no pictures"));
    {
        Mp4Encoder abandoned(dir / "a.mp4", {.size = encoded_size});
        add_plain_frames(abandoned, 0, 3);
    }
    CHECK(std::filesystem::is_empty(dir.path()));
}
