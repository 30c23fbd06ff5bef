#include "media/decode/linear_light.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace clipjury {
namespace {

constexpr float top_code = 65535;

std::uint16_t code_of(float share) {
    // Written so that NaN, which a render may hold, becomes 0.
    return static_cast<std::uint16_t>(
        std::lrint((share > 0 ? std::min(share, 1.0F) : 0) * top_code));
}

// IEC 61966-2-1, for each 16-bit level of light.
const std::vector<std::uint16_t>& srgb_curve() {
    static const std::vector<std::uint16_t> curve = [] {
        std::vector<std::uint16_t> codes(std::size_t{1} << 16);
        for (std::size_t level = 0; level < codes.size(); ++level) {
            const float light = static_cast<float>(level) / top_code;
            codes[level] = code_of(
                light <= 0.0031308F ? 12.92F * light : 1.055F * std::pow(light, 1 / 2.4F) - 0.055F);
        }
        return codes;
    }();
    return curve;
}

// FFmpeg gives half floats as they are from version 8.
float from_half(std::uint32_t bits) {
    const int exponent = static_cast<int>(bits >> 10 & 0x1F);
    const auto digits = static_cast<float>((bits & 0x3FF) | (exponent > 0 ? 0x400 : 0));
    return (bits & 0x8000) != 0 ? 0 : std::ldexp(digits, std::max(exponent, 1) - 25);
}

void read_row(const AVFrame& frame, const AVComponentDescriptor& component, int y,
              std::vector<float>& row) {
    const std::uint8_t* samples = frame.data[component.plane] + component.offset +
                                  std::ptrdiff_t{frame.linesize[component.plane]} * y;
    for (float& value : row) {
        value = component.depth == 32 ? *reinterpret_cast<const float*>(samples)
                                      : from_half(*reinterpret_cast<const std::uint16_t*>(samples));
        samples += component.step;
    }
}

}  // namespace

av::FramePtr linear_to_display(const AVFrame& frame) {
    const AVPixFmtDescriptor& from = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
    if ((from.flags & AV_PIX_FMT_FLAG_FLOAT) == 0) return nullptr;
    const bool has_alpha = (from.flags & AV_PIX_FMT_FLAG_ALPHA) != 0;
    av::FramePtr shown = av::new_frame();
    shown->width = frame.width;
    shown->height = frame.height;
    shown->format = has_alpha ? AV_PIX_FMT_GBRAP16 : AV_PIX_FMT_GBRP16;
    av::check(av_frame_get_buffer(shown.get(), 0), "find memory for a picture");
    const AVPixFmtDescriptor& to = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(shown->format));
    const std::vector<std::uint16_t>& curve = srgb_curve();
    std::vector<float> light(static_cast<std::size_t>(frame.width));
    std::vector<float> alpha(light.size(), 1);
    for (int y = 0; y < frame.height; ++y) {
        const auto row_of = [&](int component) {
            const int plane = to.comp[component].plane;
            return reinterpret_cast<std::uint16_t*>(shown->data[plane] +
                                                    std::ptrdiff_t{shown->linesize[plane]} * y);
        };
        if (has_alpha) {
            read_row(frame, from.comp[from.nb_components - 1], y, alpha);
            std::ranges::transform(alpha, row_of(3), code_of);
        }
        for (int colour = 0; colour < 3; ++colour) {
            read_row(frame, from.comp[from.nb_components < 3 ? 0 : colour], y, light);
            // EXR's colours are multiplied by their alpha.
            std::ranges::transform(light, alpha, row_of(colour), [&](float value, float cover) {
                return curve[code_of(cover > 0 ? value / cover : value)];
            });
        }
    }
    return shown;
}

}  // namespace clipjury
