// An onset is a sudden rise of energy, in any of three bands, above all that came just before.
#include "analysis/onsets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

namespace clipjury {
namespace {

constexpr Samples hop{96};  // 2 ms. The counts below are of hops.
constexpr std::ptrdiff_t attack_hops = 10;
constexpr std::ptrdiff_t memory_hops = 25;  // Longer than a cycle of the lowest note.
constexpr std::ptrdiff_t least_gap_hops = 30;
constexpr float least_rise_db = 7;
constexpr float floor_share =
    1e-4F;  // Of the greatest energy: 40 dB below it is as good as silent.

using Energies = std::vector<float>;

struct LowPass {
    explicit LowPass(float hertz)
        : share(1 - std::exp(-2 * std::numbers::pi_v<float> * hertz / sound_rate)) {}
    // The small constant keeps silence from decaying into denormal numbers, which are slow.
    float operator()(float sample) { return value += share * (sample - value) + 1e-9F; }

    float share;
    float value = 0;
};

// Below 300 Hz, up to 3 kHz, and above. Channels are not mixed first, since they may cancel.
std::array<Energies, 3> band_energies(const Sound& sound) {
    const std::size_t samples = sound.stereo.size() / 2;
    const auto length = static_cast<std::size_t>(hop.count());
    std::array<Energies, 3> bands;
    bands.fill(Energies((samples + length - 1) / length));
    for (const std::size_t channel : {0U, 1U}) {
        std::array filters{LowPass(300), LowPass(300), LowPass(3000), LowPass(3000)};
        for (std::size_t i = 0; i < samples; ++i) {
            const auto sample = static_cast<float>(sound.stereo[2 * i + channel]);
            const float low = filters[0](sample);
            const float rest = sample - low - filters[1](sample - low);
            const float middle = filters[2](rest);
            const float high = rest - middle - filters[3](rest - middle);
            bands[0][i / length] += low * low;
            bands[1][i / length] += middle * middle;
            bands[2][i / length] += high * high;
        }
    }
    return bands;
}

float greatest(const Energies& band, std::ptrdiff_t first, std::ptrdiff_t end) {
    return *std::max_element(band.begin() + std::max<std::ptrdiff_t>(first, 0),
                             band.begin() + std::min(end, std::ssize(band)));
}

}  // namespace

std::vector<Onset> find_onsets(const Sound& sound) {
    if (!sound.audible()) return {};
    const std::array<Energies, 3> bands = band_energies(sound);
    const std::ptrdiff_t hops = std::ssize(bands[0]);
    float floor = 0;
    for (const Energies& band : bands)
        floor = std::max(floor, floor_share * greatest(band, 0, hops));

    std::vector<Onset> onsets;
    // What is there from the very start was under way before the clip began.
    for (std::ptrdiff_t at = memory_hops; at < hops; ++at) {
        float rise_db = 0;
        for (const Energies& band : bands) {
            const float before = floor + greatest(band, at - memory_hops, at);
            const float peak = greatest(band, at, at + attack_hops);
            // It starts at the first hop that is clearly part of the rise, not at a faint pre-echo.
            if (band[at] < std::max(1.5F * before, peak / 100)) continue;
            rise_db = std::max(rise_db, 10 * std::log10(peak / before));
        }
        if (rise_db < least_rise_db) continue;
        onsets.push_back({hop * at, std::min(rise_db / 40.0, 1.0)});
        at += least_gap_hops;
    }
    return onsets;
}

}  // namespace clipjury
