#include "analysis/edge_map.hpp"

#include <algorithm>
#include <cmath>

#include "media/decode/clip_reader.hpp"
#include "media/encode/yuv_image.hpp"

namespace clipjury {
namespace {

constexpr int edge_map_side = 960;  // The smallest logos are still eight pixels high.
// Half of generated clips have one key frame, so a later frame costs all those before it.
constexpr int frames_read = 37;
constexpr int frames_compared = 4;
constexpr float faint_edge = 6;  // In levels of 255. A codec's noise lies below it.

struct EdgeSums {
    std::vector<float> x;
    std::vector<float> y;
    std::vector<float> step_x;
    std::vector<float> step_y;

    explicit EdgeSums(std::size_t area) : x(area), y(area), step_x(area), step_y(area) {}
};

// Differences within each square of four pixels, so that neighbours share as little as they can.
void add_edges(const YuvImage& image, EdgeSums& sums) {
    const auto [width, height] = image.size();
    for (int y = 0; y + 1 < height; ++y) {
        const std::uint8_t* upper = image.row(0, y);
        const std::uint8_t* lower = image.row(0, y + 1);
        float* sum_x = sums.x.data() + std::ptrdiff_t{y} * width;
        float* sum_y = sums.y.data() + std::ptrdiff_t{y} * width;
        float* step_x = sums.step_x.data() + std::ptrdiff_t{y} * width;
        float* step_y = sums.step_y.data() + std::ptrdiff_t{y} * width;
        for (int x = 0; x + 1 < width; ++x) {
            const int falling = lower[x + 1] - upper[x];
            const int rising = upper[x + 1] - lower[x];
            const float across = static_cast<float>(falling + rising) / 2;
            const float down = static_cast<float>(falling - rising) / 2;
            const float length = std::sqrt(across * across + down * down + faint_edge * faint_edge);
            sum_x[x] += across / length;
            sum_y[x] += down / length;
            step_x[x] += across;
            step_y[x] += down;
        }
    }
}

// A black bar or a border is the same in every clip, and would join up with a logo beside it.
void erase_long_lines(std::vector<float>& edges, Size lines, int line_step, int pixel_step) {
    for (std::ptrdiff_t line = 0; line < lines.height; ++line) {
        float* first = edges.data() + line * line_step;
        float sum = 0;
        for (std::ptrdiff_t i = 0; i < lines.width; ++i) sum += first[i * pixel_step];
        if (std::abs(sum) < 0.4F * static_cast<float>(lines.width)) continue;
        for (std::ptrdiff_t i = 0; i < lines.width; ++i) first[i * pixel_step] = 0;
    }
}

// Less the mean of the nine pixels around. A scene's broad edges would often agree by chance, and
// an overlay is drawn sharp.
std::int8_t sharp_part(const float* edge, std::ptrdiff_t width) {
    float sum = 0;
    for (const float* row : {edge - width, edge, edge + width}) sum += row[-1] + row[0] + row[1];
    return static_cast<std::int8_t>(std::clamp(*edge - sum / 9, -1.0F, 1.0F) *
                                    EdgeMap::full_length);
}

}  // namespace

Size edge_map_size(Size display) {
    const int side = std::min(edge_map_side, std::max(display.width, display.height));
    const Size size = fit(display, {side, side});
    return {std::max(2, size.width & ~1), std::max(2, size.height & ~1)};
}

EdgeMap read_edge_map(const ClipFile& file, Size size) {
    const auto area = static_cast<std::size_t>(size.area());
    EdgeSums sums(area);
    ClipReader reader(file);
    YuvConverter converter(YuvConverter::Filter::bicubic);
    const int last = std::min(frames_read, reader.times()->frames()) - 1;
    const int step = std::max(1, last / (frames_compared - 1));
    float count = 0;
    for (Frame frame; frame.value <= last; frame = frame + step) {
        const auto picture = reader.read(frame);
        if (!picture) break;
        add_edges(converter.from_picture(*picture, size), sums);
        ++count;
    }
    EdgeMap map{size, std::vector<EdgeDirection>(area), std::vector<EdgeDirection>(area)};
    const auto mean_step = [&](float sum) {
        return static_cast<std::int8_t>(
            std::lround(std::clamp(sum / std::max(count, 1.0F), -127.0F, 127.0F)));
    };
    for (std::size_t i = 0; i < area; ++i) {
        map.steps[i] = {mean_step(sums.step_x[i]), mean_step(sums.step_y[i])};
        sums.x[i] /= std::max(count, 1.0F);
        sums.y[i] /= std::max(count, 1.0F);
    }
    erase_long_lines(sums.y, size, size.width, 1);
    erase_long_lines(sums.x, {size.height, size.width}, 1, size.width);
    for (std::ptrdiff_t y = 1; y + 1 < size.height; ++y) {
        for (std::ptrdiff_t i = y * size.width + 1; i + 1 < (y + 1) * size.width; ++i) {
            map.pixels[i] = {sharp_part(&sums.x[i], size.width),
                             sharp_part(&sums.y[i], size.width)};
        }
    }
    return map;
}

}  // namespace clipjury
