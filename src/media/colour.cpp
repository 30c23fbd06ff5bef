#include "media/colour.hpp"

#include <algorithm>
#include <cmath>

namespace clipjury {
namespace {

constexpr float reference_white_nits = 203;  // ITU-R BT.2408
constexpr float display_gamma = 2.4F;        // ITU-R BT.1886
constexpr float knee = 0.5F;                 // Light below this is shown as it is.

struct LumaWeights {
    float red;
    float blue;
};

LumaWeights luma_weights(Matrix matrix) {
    switch (matrix) {
        case Matrix::bt601: return {0.299F, 0.114F};
        case Matrix::bt2020: return {0.2627F, 0.0593F};
        case Matrix::smpte240: return {0.212F, 0.087F};
        default: return {0.2126F, 0.0722F};
    }
}

// The constants of both curves are those of ITU-R BT.2100.
float pq_to_nits(float signal) {
    const float power = std::pow(signal, 1 / 78.84375F);
    return 10000 * std::pow(std::max(power - 0.8359375F, 0.0F) / (18.8515625F - 18.6875F * power),
                            1 / 0.1593017578125F);
}

float hlg_to_scene(float signal) {
    if (signal <= 0.5F) return signal * signal / 3;
    return (std::exp((signal - 0.55991073F) / 0.17883277F) + 0.28466892F) / 12;
}

// 1 is reference white.
Rgb to_light(Rgb c, Transfer transfer) {
    for (float& value : c) {
        switch (transfer) {
            case Transfer::sdr: value = std::pow(value, display_gamma); break;
            case Transfer::pq: value = pq_to_nits(value) / reference_white_nits; break;
            case Transfer::hlg: value = hlg_to_scene(value); break;
        }
    }
    if (transfer == Transfer::hlg) {
        const float luma = 0.2627F * c[0] + 0.678F * c[1] + 0.0593F * c[2];
        for (float& value : c) value *= std::pow(luma, 0.2F) * 1000 / reference_white_nits;
    }
    return c;
}

}  // namespace

Matrix guess_matrix(Size stored) {
    const auto [shorter, longer] = std::minmax(stored.width, stored.height);
    return longer >= 1280 || shorter > 576 ? Matrix::bt709 : Matrix::bt601;
}

std::string_view name_of(Matrix matrix) {
    constexpr std::array names{"bt601", "bt709", "bt2020", "smpte240", "rgb"};
    return names.at(static_cast<std::size_t>(matrix));
}

std::string_view name_of(Transfer transfer) {
    constexpr std::array names{"sdr", "pq", "hlg"};
    return names.at(static_cast<std::size_t>(transfer));
}

ColourRows rgb_from_planes(const Colour& colour, int bit_depth) {
    const auto top = static_cast<float>((1 << bit_depth) - 1);
    const auto step = static_cast<float>(1 << (bit_depth - 8));
    const float luma = colour.full_range ? 1 / top : 1 / (219 * step);
    const float black = colour.full_range ? 0 : -16 * step * luma;
    if (colour.matrix == Matrix::rgb) {
        return {{{0, 0, luma, black}, {luma, 0, 0, black}, {0, luma, 0, black}}};
    }
    const float chroma = colour.full_range ? 1 / top : 1 / (224 * step);
    const auto [red, blue] = luma_weights(colour.matrix);
    const float green = 1 - red - blue;
    const auto row = [&](float cb, float cr) {
        return std::array{luma, cb * chroma, cr * chroma, black - (cb + cr) * chroma * 128 * step};
    };
    return {row(0, 2 * (1 - red)),
            row(-2 * blue * (1 - blue) / green, -2 * red * (1 - red) / green),
            row(2 * (1 - blue), 0)};
}

GamutRows bt709_from(Primaries primaries) {
    switch (primaries) {
        case Primaries::bt2020:  // ITU-R BT.2407
            return {{{1.6605F, -0.5876F, -0.0729F},
                     {-0.1246F, 1.1329F, -0.0083F},
                     {-0.0182F, -0.1006F, 1.1188F}}};
        case Primaries::p3:  // From the chromaticities of SMPTE EG 432-1, whose white is D65.
            return {
                {{1.2249F, -0.2249F, 0}, {-0.0421F, 1.0421F, 0}, {-0.0196F, -0.0786F, 1.0982F}}};
        default: return {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    }
}

Rgb to_display(Rgb encoded, const Colour& colour) {
    for (float& value : encoded) value = std::clamp(value, 0.0F, 1.0F);
    if (!colour.needs_mapping()) return encoded;
    const Rgb light = to_light(encoded, colour.transfer);
    Rgb c{};
    std::ranges::transform(bt709_from(colour.primaries), c.begin(), [&](const Rgb& row) {
        return row[0] * light[0] + row[1] * light[1] + row[2] * light[2];
    });
    // One gain for all three channels keeps the hue of a highlight.
    const float peak = std::ranges::max(c);
    float gain = 1;
    if (colour.transfer != Transfer::sdr && peak > knee) {
        const float over = (peak - knee) / (1 - knee);
        gain = (knee + (1 - knee) * over / (1 + over)) / peak;
    }
    for (float& value : c)
        value = std::pow(std::clamp(value * gain, 0.0F, 1.0F), 1 / display_gamma);
    return c;
}

}  // namespace clipjury
