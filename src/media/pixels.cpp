#include "media/pixels.hpp"

#include <algorithm>

namespace clipjury {
namespace {

constexpr int most_samples_a_side = 192;

PixelValue read_pixel(const Picture& picture, const ColourRows& rows, double across, double down) {
    const Orientation turn = picture.orientation;
    const Size upright = turn.turned(picture.size());
    PixelValue value{std::clamp(static_cast<int>(across * upright.width), 0, upright.width - 1),
                     std::clamp(static_cast<int>(down * upright.height), 0, upright.height - 1)};
    int x = turn.mirror_x ? upright.width - 1 - value.x : value.x;
    int y = turn.mirror_y ? upright.height - 1 - value.y : value.y;
    if (turn.transposed) std::swap(x, y);
    const int chroma_x = picture.half_width_chroma ? x / 2 : x;
    const int chroma_y = picture.half_height_chroma ? y / 2 : y;
    const Rgb planes{sample_at(picture, 0, x, y), sample_at(picture, 1, chroma_x, chroma_y),
                     sample_at(picture, 2, chroma_x, chroma_y)};
    Rgb rgb{};
    for (std::size_t i = 0; i < 3; ++i) {
        rgb[i] =
            rows[i][0] * planes[0] + rows[i][1] * planes[1] + rows[i][2] * planes[2] + rows[i][3];
        value.stored[i] = nearest(planes[picture.colour.matrix == Matrix::rgb ? (i + 2) % 3 : i]);
    }
    std::ranges::transform(to_display(rgb, picture.colour), value.shown.begin(),
                           [](float level) { return nearest(level * 255); });
    if (picture.has_alpha()) value.alpha = nearest(sample_at(picture, 3, x, y));
    return value;
}

}  // namespace

PixelValue pixel_value(const Picture& picture, double across, double down) {
    return read_pixel(picture, rgb_from_planes(picture.colour, picture.bit_depth), across, down);
}

bool covered(std::span<const Region> masks, double across, double down) {
    return std::ranges::any_of(masks, [&](const Region& mask) {
        return across >= mask.x && across <= mask.x + mask.width && down >= mask.y &&
               down <= mask.y + mask.height;
    });
}

Histogram histogram_of(const Picture& picture, Region part, std::span<const Region> masks) {
    const ColourRows rows = rgb_from_planes(picture.colour, picture.bit_depth);
    const Size upright = picture.orientation.turned(picture.size());
    const int columns = std::min(upright.width, most_samples_a_side);
    const int lines = std::min(upright.height, most_samples_a_side);
    Histogram histogram;
    float counted = 0;
    for (int line = 0; line < lines; ++line) {
        for (int column = 0; column < columns; ++column) {
            const double across = part.x + part.width * (column + 0.5) / columns;
            const double down = part.y + part.height * (line + 0.5) / lines;
            if (covered(masks, across, down)) continue;
            const PixelValue value = read_pixel(picture, rows, across, down);
            for (std::size_t i = 0; i < 3; ++i)
                ++histogram
                      .shares[i][static_cast<std::size_t>(value.shown[i]) * Histogram::bins / 256];
            ++counted;
        }
    }
    for (auto& channel : histogram.shares) {
        for (float& share : channel) share /= std::max(counted, 1.F);
    }
    return histogram;
}

}  // namespace clipjury
