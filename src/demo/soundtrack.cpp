#include "demo/soundtrack.hpp"

#include <cmath>
#include <numbers>

#include "core/random.hpp"

namespace clipjury::demo {
namespace {

constexpr std::size_t samples_per_frame = sample_rate / frame_rate;

double ring(double hertz, double decay, double time) {
    return std::sin(2 * std::numbers::pi * hertz * time) * std::exp(-time / decay);
}

// The sound `time` seconds after its beat. `hiss` is white noise, and `pitch` is about 1.
double voice(const Take& take, double time, double pitch, double hiss) {
    if (take.sync == Sync::beeps) {
        return time < 0.12 ? std::copysign(0.14, ring(880, 1, time)) : 0;
    }
    switch (take.brief.product) {
        case Product::mug:  // A bubble's note rises as it nears the surface.
            return 0.5 * ring(pitch * (420 + 4200 * time), 0.04, time) +
                   0.1 * hiss * std::exp(-time / 0.02);
        case Product::can:
            return 0.36 * ring(150, 0.04, time) + 0.16 * ring(pitch * 1130, 0.06, time) +
                   0.1 * ring(pitch * 2710, 0.04, time) + 0.16 * hiss * std::exp(-time / 0.006);
        case Product::perfume: return 0.4 * hiss * std::exp(-time / 0.07);
    }
    return 0;
}

// In frames.
std::size_t delay_of(Sync sync, std::size_t beat) {
    if (sync == Sync::late) return 6;
    return sync == Sync::drifts ? 4 * beat + beat / 2 : 0;
}

}  // namespace

std::vector<float> soundtrack(const Take& take) {
    Shuffler dice(take.noise_seed());
    const auto noise = [&] { return static_cast<double>(dice.below(2001)) / 1000 - 1; };
    std::vector<float> sound(samples_per_frame * frame_count);
    double room = 0;
    for (float& sample : sound) {
        room = 0.98 * room + 0.0012 * noise();
        sample = static_cast<float>(room);
    }
    for (std::size_t beat = 0; beat < take.staging.beats.size(); ++beat) {
        const std::size_t start =
            (static_cast<std::size_t>(take.staging.beats[beat]) + delay_of(take.sync, beat)) *
            samples_per_frame;
        const double pitch = 1 + 0.08 * noise();
        for (std::size_t i = 0; i < sample_rate / 2 && start + i < sound.size(); ++i) {
            const double time = static_cast<double>(i) / sample_rate;
            sound[start + i] += static_cast<float>(voice(take, time, pitch, noise()));
        }
    }
    // A near wall.
    constexpr std::size_t echo = sample_rate * 23 / 1000;
    for (std::size_t i = echo; i < sound.size(); ++i) sound[i] += 0.2F * sound[i - echo];
    return sound;
}

}  // namespace clipjury::demo
