#include "audio/levels.hpp"

#include <algorithm>
#include <cmath>

namespace clipjury {
namespace {

constexpr double usual_lufs = -20;
constexpr double quietest_lufs = -36;  // One clip of sharp clicks must not make all inaudible.

bool measured(const std::shared_ptr<const Sound>& sound) {
    return sound && sound->audible() && sound->loudness;
}

}  // namespace

std::vector<float> level_gains(std::span<const std::shared_ptr<const Sound>> sounds) {
    double target = usual_lufs;
    for (const auto& sound : sounds) {
        if (measured(sound))
            target = std::min(target, *sound->loudness - 20 * std::log10(sound->peak));
    }
    target = std::max(target, quietest_lufs);
    std::vector<float> gains;
    for (const auto& sound : sounds) {
        gains.push_back(1);
        if (!measured(sound)) continue;
        const auto wanted = static_cast<float>(std::pow(10, (target - *sound->loudness) / 20));
        gains.back() = std::min(wanted, 1 / sound->peak);
    }
    return gains;
}

}  // namespace clipjury
