#include "media/decode/linear_light.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "media/scaler.hpp"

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
    return std::ldexp((bits & 0x8000) != 0 ? -digits : digits, std::max(exponent, 1) - 25);
}

constexpr int alpha_channel = 3;

// `channel` is red, green, blue or alpha, from 0. A grey frame gives its one level for each colour.
void read_row(const AVFrame& frame, int channel, int y, std::vector<float>& row) {
    const AVPixFmtDescriptor& from = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
    const int in_grey = channel == alpha_channel ? 1 : 0;
    const AVComponentDescriptor& component = from.comp[from.nb_components < 3 ? in_grey : channel];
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
    av::FramePtr shown = blank_frame({frame.width, frame.height},
                                     has_alpha ? AV_PIX_FMT_GBRAP16 : AV_PIX_FMT_GBRP16);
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
            read_row(frame, alpha_channel, y, alpha);
            std::ranges::transform(alpha, row_of(alpha_channel), code_of);
        }
        for (int colour = 0; colour < 3; ++colour) {
            read_row(frame, colour, y, light);
            // EXR's colours are multiplied by their alpha.
            std::ranges::transform(light, alpha, row_of(colour), [&](float value, float cover) {
                return curve[code_of(cover > 0 ? value / cover : value)];
            });
        }
    }
    return shown;
}

av::FramePtr widened_floats(const AVFrame& frame) {
    const AVPixFmtDescriptor& from = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
    if ((from.flags & AV_PIX_FMT_FLAG_FLOAT) == 0 || from.comp[0].depth != 16) return nullptr;
    const bool has_alpha = (from.flags & AV_PIX_FMT_FLAG_ALPHA) != 0;
    const AVPixelFormat format = has_alpha ? AV_PIX_FMT_GBRAPF32 : AV_PIX_FMT_GBRPF32;
    av::FramePtr wide = blank_frame({frame.width, frame.height}, format);
    wide->sample_aspect_ratio = frame.sample_aspect_ratio;
    const AVPixFmtDescriptor& to = *av_pix_fmt_desc_get(format);
    std::vector<float> row(static_cast<std::size_t>(frame.width));
    for (int component = 0; component < to.nb_components; ++component) {
        const int plane = to.comp[component].plane;
        for (int y = 0; y < frame.height; ++y) {
            read_row(frame, component, y, row);
            std::memcpy(wide->data[plane] + std::ptrdiff_t{wide->linesize[plane]} * y, row.data(),
                        row.size() * sizeof(float));
        }
    }
    return wide;
}

}  // namespace clipjury
