// Pixels read back through the path that the window uses: file, cache, textures, shader.
#include "render/renderer.hpp"

#include <fmt/core.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <cmath>
#include <fstream>
#include <numbers>
#include <random>
#include <sstream>
#include <thread>

#include "media/cache/frame_cache.hpp"
#include "shims/glad.hpp"
#include "support/support.hpp"

namespace clipjury {
namespace {

using testing::ffmpeg;
using testing::Scratch;
using Pixel = std::array<int, 3>;

constexpr Size canvas_size{1400, 800};

// A hidden window owns no pixels, so the renderer draws into a buffer.
class Canvas {
public:
    Canvas() {
        REQUIRE(glfwInit() == GLFW_TRUE);
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        GLFWwindow* window = glfwCreateWindow(16, 16, "", nullptr, nullptr);
        REQUIRE(window != nullptr);
        glfwMakeContextCurrent(window);
        renderer.emplace(glfwGetProcAddress);
        GLuint colour = 0;
        GLuint target = 0;
        glGenRenderbuffers(1, &colour);
        glBindRenderbuffer(GL_RENDERBUFFER, colour);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, canvas_size.width, canvas_size.height);
        glGenFramebuffers(1, &target);
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
    }
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas() {
        renderer.reset();
        glfwTerminate();
    }

    // The first frame, as the cache makes it for a pane of this size.
    PictureDraw pane(const Path& file, Size size) {
        const auto clip = cache_.open({file}, {});
        clip->demand({.box = size});
        PicturePtr picture;
        while (!(picture = clip->picture({}))) {
            if (!clip->status().error.empty()) FAIL(clip->status().error);
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        const Rect place{7, 5, size.width, size.height};
        return {picture, place, place, {}};
    }

    RgbaImage shown(const PictureDraw& draw) {
        renderer->begin(canvas_size, 0);
        renderer->draw(draw);
        return renderer->read(draw.visible);
    }
    RgbaImage shown(const Path& file, Size size) { return shown(pane(file, size)); }

    std::optional<Renderer> renderer;

private:
    FrameCache cache_{std::size_t{64} << 20, [] {}};
};

Pixel pixel_at(const RgbaImage& image, int x, int y) {
    const std::size_t at = image.offset(x, y);
    return {image.pixels[at], image.pixels[at + 1], image.pixels[at + 2]};
}

int distance(Pixel a, Pixel b) {
    return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

// Draws a picture, and has the ffmpeg program store it with `options`.
template <typename Paint>
Path stored(const Scratch& folder, const std::string& name, Size size, const std::string& options,
            Paint paint) {
    std::string ppm = fmt::format("P6 {} {} 255\n", size.width, size.height);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            for (const int level : Pixel(paint(x, y))) ppm += static_cast<char>(level);
        }
    }
    ffmpeg(fmt::format("-i {} {}", folder.write("drawn.ppm", ppm).string(), options),
           {(folder / name).string()});
    return folder / name;
}

constexpr std::array<Pixel, 8> patches{{{255, 255, 255},
                                        {0, 0, 0},
                                        {191, 0, 0},
                                        {0, 191, 0},
                                        {0, 0, 191},
                                        {224, 172, 140},
                                        {128, 128, 128},
                                        {20, 200, 220}}};

int worst_patch(const RgbaImage& image) {
    int worst = 0;
    for (int i = 0; const Pixel& wanted : patches) {
        const int x = (2 * i++ + 1) * image.size.width / 16;
        worst = std::max(worst, distance(pixel_at(image, x, image.size.height / 2), wanted));
    }
    return worst;
}

// SMPTE ST 2084: the signal for a luminance in nits.
double pq_signal(double nits) {
    const double y = std::pow(nits / 10'000, 2610.0 / 16384);
    return std::pow((3424.0 / 4096 + 2413.0 / 128 * y) / (1 + 2392.0 / 128 * y), 2523.0 / 32);
}

TEST_CASE("colour is within 3 levels of what was encoded, at any size") {
    struct Kind {
        Size size;
        std::string conversion;
        std::string options;
    };
    const std::vector<Kind> kinds{
        {{640, 360}, "bt709", "-pix_fmt yuv420p -colorspace bt709"},
        {{1280, 720}, "bt601", "-pix_fmt yuv420p -colorspace smpte170m"},
        {{640, 360}, "bt601", "-pix_fmt yuv420p"},
        {{1280, 720}, "bt709", "-pix_fmt yuv420p"},
        {{640, 360}, "bt709:out_range=pc", "-pix_fmt yuv420p -colorspace bt709 -color_range pc"},
        {{640, 360}, "bt709", "-pix_fmt yuv420p10le -colorspace bt709"},
        {{640, 360}, "bt709", "-pix_fmt yuv422p12le -colorspace bt709"},
        {{641, 361}, "bt709", "-pix_fmt yuv444p16le -colorspace bt709"},
        {{641, 361}, "bt709", "-pix_fmt yuva420p -colorspace bt709"},
        {{640, 360}, "bt2020", "-pix_fmt yuv420p10le -colorspace bt2020nc"},
        {{640, 360}, "", "-pix_fmt bgr0"},
        {{640, 360}, "", "-pix_fmt gbrp16le"},
    };
    const Scratch folder;
    Canvas canvas;
    for (int number = 0; const auto& [size, conversion, options] : kinds) {
        // Where the file is to have no tags, newer FFmpeg must be stopped from adding them.
        const bool tagged = options.contains("colorspace") || conversion.empty();
        const int width = size.width;
        const Path file = stored(
            folder, fmt::format("{}.{}", number++, tagged ? "mkv" : "y4m"), size,
            fmt::format("-vf scale=flags=accurate_rnd{}{} {}{}",
                        conversion.empty() ? "" : ":out_color_matrix=", conversion, options,
                        tagged ? " -c:v ffv1" : ""),
            [width](int x, int) { return patches.at(static_cast<std::size_t>(x * 8 / width)); });
        for (const Size box : {size, fit(size, {333, 333}), fit(size, {1380, 790})}) {
            INFO(options << " from " << conversion << ", shown " << box.width << " wide");
            CHECK(worst_patch(canvas.shown(file, box)) <= 3);
        }
    }
}

TEST_CASE("at 1:1 and above, every pixel is exact") {
    const Size size{67, 41};
    std::mt19937 random(1);
    std::vector<Pixel> noise(static_cast<std::size_t>(size.area()));
    for (Pixel& pixel : noise) {
        for (int& level : pixel) level = static_cast<int>(random() % 256);
    }
    const auto source = [&](int x, int y) { return noise.at(std::size_t(y) * size.width + x); };
    const Scratch folder;
    const Path file = stored(folder, "noise.png", size, "-pix_fmt rgb24", source);
    Canvas canvas;
    for (const int scale : {1, 2, 3, 16}) {
        const RgbaImage image = canvas.shown(file, {size.width * scale, size.height * scale});
        int wrong = 0;
        for (int y = 0; y < image.size.height; ++y) {
            for (int x = 0; x < image.size.width; ++x)
                wrong += pixel_at(image, x, y) != source(x / scale, y / scale) ? 1 : 0;
        }
        INFO("at " << scale << ":1");
        CHECK(wrong == 0);
    }
}

TEST_CASE("a rotated clip is shown as the ffmpeg program shows it") {
    const Scratch folder;
    const Size size{64, 32};
    const Path upright = stored(folder, "upright.mov", size, "-c:v png",
                                [](int x, int y) { return Pixel{4 * x, 8 * y, 0}; });
    Canvas canvas;
    for (const int degrees : {90, 180, 270}) {
        // The track header's matrix, in 16.16. No one option sets it in every version of ffmpeg.
        std::string bytes =
            (std::ostringstream() << std::ifstream(upright, std::ios::binary).rdbuf()).str();
        const int cosine = degrees == 180 ? -1 : 0;
        const int sine = (180 - degrees) / 90;
        for (const auto& [offset, value] :
             {std::pair{0, cosine}, {4, sine}, {12, -sine}, {16, cosine}})
            bytes.replace(bytes.rfind("tkhd") + 44 + offset, 2,
                          {static_cast<char>(value >> 8), static_cast<char>(value)});
        const Path turned = folder.write(fmt::format("{}.mov", degrees), bytes);
        const std::string wanted =
            ffmpeg(fmt::format("-i {} -f rawvideo -pix_fmt rgba -", turned.string()));
        const RgbaImage image = canvas.shown(turned, degrees == 180 ? size : Size{32, 64});
        CHECK((std::string(image.pixels.begin(), image.pixels.end()) == wanted));
    }
}

TEST_CASE("a scaled-down zone plate aliases no more than with swscale's area filter") {
    constexpr int side = 720;
    const auto radius = [](double x, double y, int across) {
        return std::hypot((x + 0.5) / across - 0.5, (y + 0.5) / across - 0.5) * 2;
    };
    const Scratch folder;
    // The rings reach the source's own limit, half a cycle a pixel, at the edge.
    const Path file =
        stored(folder, "plate.png", {side, side}, "-pix_fmt rgb24", [&](int x, int y) {
            const double r = radius(x, y, side);
            const int level = nearest(127.5 + 127 * std::cos(std::numbers::pi * r * r * side / 4));
            return Pixel{level, level, level};
        });
    Canvas canvas;
    for (const int small : {500, 360, 233}) {
        // Rings too fine for the smaller picture should be flat grey.
        const auto aliasing = [&](const auto& rgba) {
            double squares = 0;
            int count = 0;
            for (int i = 0; i < small * small; ++i) {
                const int row = i / small;
                const double r = radius(i % small, row, small);
                if (r < 1.1 * small / side || r > 0.97) continue;
                squares +=
                    std::pow(static_cast<std::uint8_t>(rgba[std::size_t(i) * 4 + 1]) - 127.5, 2);
                ++count;
            }
            return std::sqrt(squares / count);
        };
        const auto by_ffmpeg = [&](const char* filter) {
            return aliasing(ffmpeg(fmt::format(
                "-i {0} -vf format=gbrp,scale={1}:{1}:flags={2} -f rawvideo -pix_fmt rgba -",
                file.string(), small, filter)));
        };
        const double ours = aliasing(canvas.shown(file, {small, small}).pixels);
        INFO("at " << small);
        CHECK(ours <= by_ffmpeg("area") + 0.5);  // Half a level, for rounding.
        CHECK(ours < 0.8 * by_ffmpeg("neighbor"));
    }
}

TEST_CASE("PQ and HLG are tone-mapped: mid-tones stay put, and highlights do not clip") {
    // ITU-R BT.2408: 18% grey is 26 nits and 38% HLG; white is 203 nits and 75% HLG.
    const std::vector<std::pair<std::string, std::array<double, 5>>> curves{
        {"smpte2084", {0, pq_signal(26), pq_signal(203), pq_signal(500), pq_signal(1000)}},
        {"arib-std-b67", {0, 0.38, 0.75, 0.88, 1}}};
    const Scratch folder;
    Canvas canvas;
    for (const auto& curve : curves) {
        const Size size{160, 32};
        const Path file = stored(
            folder, curve.first + ".mkv", size,
            "-c:v ffv1 -vf "
            "format=yuv444p10le,setparams=colorspace=bt2020nc:color_primaries=bt2020:color_trc=" +
                curve.first,
            [&](int x, int) {
                const int level = nearest(255 * curve.second.at(static_cast<std::size_t>(x / 32)));
                return Pixel{level, level, level};
            });
        const PictureDraw draw = canvas.pane(file, size);
        const RgbaImage image = canvas.shown(draw);
        const RgbaImage still = to_rgba(*draw.picture, size);
        std::vector<int> greys;
        for (int x = 16; x < size.width; x += 32) {
            const Pixel pixel = pixel_at(image, x, 16);
            greys.push_back(pixel[1]);
            CHECK(distance(pixel, {pixel[1], pixel[1], pixel[1]}) <= 2);
            CHECK(distance(pixel, pixel_at(still, x, 16)) <= 1);
        }
        INFO(curve.first);
        CHECK(greys[0] <= 1);
        CHECK(std::abs(greys[1] - 255 * std::pow(26.0 / 203, 1 / 2.4)) <= 3);
        CHECK(greys[2] > 215);
        CHECK(greys[3] > greys[2]);
        CHECK(greys[4] > greys[3]);
    }
}

TEST_CASE("one colour is shown alike from P3 and from BT.2020 primaries") {
    // BT.709's (200, 60, 40) in each, by zimg: ffmpeg -vf zscale=pin=709:p=PRIMARIES:tin=709:t=709.
    const auto [primaries, coded] = GENERATE(
        table<std::string, Pixel>({{"smpte432", {185, 72, 52}}, {"bt2020", {167, 83, 52}}}));
    const Scratch folder;
    const Size size{32, 32};
    const Path file = stored(folder, "wide.mkv", size,
                             "-c:v ffv1 -vf format=gbrp,setparams=color_primaries=" + primaries,
                             [stored = coded](int, int) { return stored; });
    Canvas canvas;
    const PictureDraw draw = canvas.pane(file, size);
    INFO(primaries);
    CHECK(distance(pixel_at(canvas.shown(draw), 16, 16), {200, 60, 40}) <= 2);
    CHECK(distance(pixel_at(to_rgba(*draw.picture, size), 16, 16), {200, 60, 40}) <= 2);
}

TEST_CASE("the difference view amplifies, and masks hide what is under them from it too") {
    const Scratch folder;
    const Size size{40, 20};
    Canvas canvas;
    PictureDraw first = canvas.pane(stored(folder, "a.png", size, "-pix_fmt rgb24",
                                           [](int, int) { return Pixel{100, 100, 100}; }),
                                    size);
    PictureDraw second = canvas.pane(
        stored(folder, "b.png", size, "-pix_fmt rgb24",
               [](int, int y) { return y < 10 ? Pixel{103, 100, 95} : Pixel{100, 100, 100}; }),
        size);
    first.masks = second.masks = {{0.5, 0, 0.5, 1}};
    CHECK(pixel_at(canvas.shown(first), 20, 0) == Pixel{mask_grey, mask_grey, mask_grey});
    CHECK(pixel_at(canvas.shown(first), 19, 0) == Pixel{100, 100, 100});

    canvas.renderer->draw(DifferenceDraw{first, second});
    const RgbaImage image = canvas.renderer->read(first.visible);
    CHECK(pixel_at(image, 5, 5) == Pixel{24, 0, 40});
    CHECK(pixel_at(image, 5, 15) == Pixel{0, 0, 0});
    CHECK(pixel_at(image, 30, 5) == Pixel{0, 0, 0});
    canvas.renderer->draw(DifferenceDraw{first, second, 32});
    CHECK(pixel_at(canvas.renderer->read(first.visible), 5, 5) == Pixel{96, 0, 160});
}

TEST_CASE("exposure is in stops of light, gamma lifts, and a channel shows as grey") {
    const Scratch folder;
    const Size size{16, 16};
    Canvas canvas;
    PictureDraw draw = canvas.pane(stored(folder, "a.png", size, "-pix_fmt rgba",
                                          [](int, int) { return Pixel{200, 100, 50}; }),
                                   size);
    const auto seen = [&](Adjustment adjustment) {
        draw.adjustment = adjustment;
        return pixel_at(canvas.shown(draw), 8, 8);
    };
    // On a display with a gamma of 2.4, a stop is 1.335 times the signal.
    CHECK(distance(seen({.exposure = 1}), {255, 133, 67}) <= 1);
    CHECK(distance(seen({.exposure = -2}), {112, 56, 28}) <= 1);
    CHECK(distance(seen({.gamma = 2}), {226, 160, 113}) <= 1);
    CHECK(seen({.channel = Channel::green}) == Pixel{100, 100, 100});
    CHECK(seen({.channel = Channel::blue}) == Pixel{50, 50, 50});
    CHECK(distance(seen({.channel = Channel::luma}), {118, 118, 118}) <= 1);
    CHECK(seen({.channel = Channel::alpha}) == Pixel{255, 255, 255});
    CHECK(seen({}) == Pixel{200, 100, 50});
}

TEST_CASE("an onion skin mixes two pictures, and what is drawn after it is solid") {
    const Scratch folder;
    const Size size{16, 16};
    Canvas canvas;
    const auto flat = [&](const char* name, Pixel colour) {
        return canvas.pane(
            stored(folder, name, size, "-pix_fmt rgb24", [=](int, int) { return colour; }), size);
    };
    const PictureDraw under = flat("a.png", {200, 0, 40});
    PictureDraw over = flat("b.png", {0, 100, 40});
    over.opacity = 0.25;
    canvas.renderer->begin(canvas_size, 0);
    canvas.renderer->draw(Scene{.pictures = {under, over}});
    CHECK(distance(pixel_at(canvas.renderer->read(under.place), 8, 8), {150, 25, 40}) <= 1);
    canvas.renderer->draw(under);
    CHECK(pixel_at(canvas.renderer->read(under.place), 8, 8) == Pixel{200, 0, 40});
}

}  // namespace
}  // namespace clipjury
