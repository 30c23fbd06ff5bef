#include "media/encode/yuv_image.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "media/encode/still.hpp"
#include "media/scaler.hpp"

namespace clipjury {
namespace {

constexpr int black_luma = 16;
constexpr int neutral_chroma = 128;
constexpr int row_alignment = 64;  // swscale's vector code may write past the end of a row.

int aligned_row(int width) { return (width / row_alignment + 1) * row_alignment; }

bool format_has(AVPixelFormat format, std::uint64_t flag) {
    return (av_pix_fmt_desc_get(format)->flags & flag) != 0;
}

AVPixelFormat stored_format(const Picture& picture) {
    const char* chroma = picture.half_height_chroma  ? "420"
                         : picture.half_width_chroma ? "422"
                                                     : "444";
    const bool rgb = picture.colour.matrix == Matrix::rgb;
    return av_get_pix_fmt(
        fmt::format("{}{}{}p{}", rgb ? "gbr" : "yuv", picture.has_alpha() ? "a" : "",
                    rgb ? "" : chroma,
                    picture.bit_depth > 8 ? std::to_string(picture.bit_depth) : "")
            .c_str());
}

// swscale changes a matrix by way of RGB, which is slow. Grey is the same in every matrix, so
// each plane needs only a multiple of the two chroma planes.
void change_matrix_to_bt709(YuvImage& image, Matrix from) {
    constexpr int one = 1 << 14;
    const ColourRows rgb = rgb_from_planes({.matrix = from}, 8);
    std::array<std::array<int, 2>, 3> shares{};
    for (const std::size_t chroma : {0U, 1U}) {
        const float red = rgb[0][chroma + 1];
        const float blue = rgb[2][chroma + 1];
        const float luma = 0.2126F * red + 0.7152F * rgb[1][chroma + 1] + 0.0722F * blue;
        shares[0][chroma] = nearest(219 * luma * one);
        shares[1][chroma] = nearest(224 * (blue - luma) / 1.8556F * one);
        shares[2][chroma] = nearest(224 * (red - luma) / 1.5748F * one);
    }
    const auto clipped = [](int level) {
        return static_cast<std::uint8_t>(std::clamp(level, 0, 255));
    };
    const auto [width, height] = image.plane_size(1);
    std::vector<std::int16_t> lifts(static_cast<std::size_t>(width) * 2);
    for (int y = 0; y < height; ++y) {
        std::uint8_t* cb = image.row(1, y);
        std::uint8_t* cr = image.row(2, y);
        for (std::size_t x = 0; x < lifts.size() / 2; ++x) {
            const auto mixed = [u = cb[x] - neutral_chroma,
                                v = cr[x] - neutral_chroma](const std::array<int, 2>& share) {
                return (share[0] * u + share[1] * v + one / 2) >> 14;
            };
            lifts[2 * x] = lifts[2 * x + 1] = static_cast<std::int16_t>(mixed(shares[0]));
            cb[x] = clipped(neutral_chroma + mixed(shares[1]));
            cr[x] = clipped(neutral_chroma + mixed(shares[2]));
        }
        for (std::uint8_t* luma : {image.row(0, 2 * y), image.row(0, 2 * y + 1)}) {
            std::transform(lifts.begin(), lifts.end(), luma, luma,
                           [&](int lift, int level) { return clipped(level + lift); });
        }
    }
}

// `alpha` has the size and the stride of the luma plane.
void lay_over_black(YuvImage& image, const std::vector<std::uint8_t>& alpha) {
    for (std::size_t plane = 0; plane < 3; ++plane) {
        const std::ptrdiff_t step = plane == 0 ? 1 : 2;
        const int black = plane == 0 ? black_luma : neutral_chroma;
        const auto [width, height] = image.plane_size(plane);
        for (int y = 0; y < height; ++y) {
            std::uint8_t* row = image.row(plane, y);
            const std::uint8_t* cover = alpha.data() + y * step * image.stride(0);
            for (int x = 0; x < width; ++x) {
                const int share = cover[x * step];
                row[x] =
                    static_cast<std::uint8_t>((row[x] * share + black * (255 - share) + 127) / 255);
            }
        }
    }
}

YuvImage upright(YuvImage stored, Orientation turn) {
    if (!turn.mirror_x && !turn.mirror_y && !turn.transposed) return stored;
    YuvImage image(turn.turned(stored.size()));
    for (std::size_t plane = 0; plane < 3; ++plane) {
        const auto [width, height] = image.plane_size(plane);
        const std::uint8_t* from = stored.row(plane, 0);
        const std::ptrdiff_t stride = stored.stride(plane);
        for (int y = 0; y < height; ++y) {
            std::uint8_t* row = image.row(plane, y);
            const int q = turn.mirror_y ? height - 1 - y : y;
            for (int x = 0; x < width; ++x) {
                const int p = turn.mirror_x ? width - 1 - x : x;
                row[x] = from[turn.transposed ? p * stride + q : q * stride + p];
            }
        }
    }
    return image;
}

}  // namespace

YuvImage::YuvImage(Size size) : size_(size) {
    for (std::size_t i = 0; i < planes_.size(); ++i) {
        planes_[i].resize(static_cast<std::size_t>(stride(i)) * plane_size(i).height);
    }
}

Size YuvImage::plane_size(std::size_t plane) const {
    return plane == 0 ? size_ : Size{size_.width / 2, size_.height / 2};
}

int YuvImage::stride(std::size_t plane) const { return aligned_row(plane_size(plane).width); }

std::uint8_t* YuvImage::row(std::size_t plane, int y) {
    return planes_[plane].data() + std::ptrdiff_t{y} * stride(plane);
}

const std::uint8_t* YuvImage::row(std::size_t plane, int y) const {
    return planes_[plane].data() + std::ptrdiff_t{y} * stride(plane);
}

std::array<PixelRows, 3> YuvImage::planes() const {
    return {{{row(0, 0), stride(0)}, {row(1, 0), stride(1)}, {row(2, 0), stride(2)}}};
}

void YuvImage::fill(Rect area, std::uint8_t grey) {
    area = intersect(area, {0, 0, size_.width, size_.height});
    if (area.empty()) return;
    const int left = area.x & ~1;
    const int width = ((area.right() + 1) & ~1) - left;
    for (int y = area.y & ~1; y < ((area.bottom() + 1) & ~1); ++y) {
        std::fill_n(row(0, y) + left, width, black_luma + nearest(grey * 219 / 255.0));
        std::fill_n(row(1, y / 2) + left / 2, width / 2, neutral_chroma);
        std::fill_n(row(2, y / 2) + left / 2, width / 2, neutral_chroma);
    }
}

void YuvImage::paste(const YuvImage& other, int x, int y) {
    for (std::size_t i = 0; i < planes_.size(); ++i) {
        const int shrink = i == 0 ? 1 : 2;
        const auto [width, height] = other.plane_size(i);
        av_image_copy_plane(row(i, y / shrink) + x / shrink, stride(i), other.row(i, 0),
                            other.stride(i), width, height);
    }
}

struct YuvConverter::State {
    Filter filter;
    PixelScaler scaler;
    std::vector<std::uint8_t> alpha;

    YuvImage run(PixelLayout from, Size size, std::span<const Plane> planes) {
        const bool rgb = format_has(from.format, AV_PIX_FMT_FLAG_RGB);
        const bool clear = format_has(from.format, AV_PIX_FMT_FLAG_ALPHA);
        if (rgb) from = {from.size, from.format};
        const Scaling scaling{.from = from,
                              .to = {.size = size,
                                     .format = clear ? AV_PIX_FMT_YUVA420P : AV_PIX_FMT_YUV420P,
                                     .chroma_site = std::pair(0.0F, 0.5F)},  // Where H.264 has it.
                              .flags = filter == Filter::bicubic ? SWS_BICUBIC : SWS_BILINEAR,
                              .rgb_to_bt709 = rgb};
        std::array<const std::uint8_t*, 4> in{};
        std::array<int, 4> in_strides{};
        std::ranges::transform(planes, in.begin(), &Plane::data);
        std::ranges::transform(planes, in_strides.begin(), &Plane::stride);
        YuvImage image(size);
        if (clear) alpha.resize(static_cast<std::size_t>(image.stride(0)) * size.height);
        const std::array out{image.row(0, 0), image.row(1, 0), image.row(2, 0), alpha.data()};
        const std::array strides{image.stride(0), image.stride(1), image.stride(2),
                                 image.stride(0)};
        scaler.run(scaling, in.data(), in_strides.data(), out.data(), strides.data());
        if (clear) lay_over_black(image, alpha);
        return image;
    }
};

YuvConverter::YuvConverter(Filter filter) : state_(std::make_unique<State>(filter)) {}
YuvConverter::~YuvConverter() = default;

YuvImage YuvConverter::from_picture(const Picture& picture, Size size) {
    const Colour& colour = picture.colour;
    const bool rgb = colour.matrix == Matrix::rgb;
    if (colour.needs_mapping() || (rgb && !colour.full_range)) {  // Beyond swscale.
        RgbaImage shown = to_rgba(picture, size);
        shown.pixels.resize(shown.pixels.size() + AV_INPUT_BUFFER_PADDING_SIZE);
        return state_->run({size, AV_PIX_FMT_RGBA}, size,
                           std::array{Plane{shown.pixels.data(), size.width * 4}});
    }
    YuvImage image = state_->run({picture.size(), stored_format(picture), colour.full_range,
                                  std::pair(picture.chroma_x, picture.chroma_y)},
                                 picture.orientation.turned(size), picture.planes);
    if (!rgb && colour.matrix != Matrix::bt709) change_matrix_to_bt709(image, colour.matrix);
    return upright(std::move(image), picture.orientation);
}

YuvImage YuvConverter::from_rgb(PixelRows pixels, Size size) {
    return state_->run({size, AV_PIX_FMT_0RGB32}, size,
                       std::array{Plane{pixels.data, pixels.stride}});
}

}  // namespace clipjury
