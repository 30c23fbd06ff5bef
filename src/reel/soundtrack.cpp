#include "reel/soundtrack.hpp"

#include <algorithm>

#include "audio/levels.hpp"

namespace clipjury::reel {
namespace {

constexpr Samples fade{240};  // 5 ms at each end of a turn, or the change would click.

}  // namespace

Soundtrack::Soundtrack(std::vector<std::shared_ptr<const Sound>> sounds, std::span<const Time> ends,
                       std::vector<Time> starts)
    : sounds_(std::move(sounds)), starts_(std::move(starts)), gains_(level_gains(sounds_)) {
    std::vector<std::optional<Time>> heard(sounds_.size());
    for (std::size_t pane = 0; pane < heard.size(); ++pane) {
        if (sounds_[pane]) heard[pane] = ends[pane];
    }
    turns_ = sound_turns(heard);
}

std::optional<std::size_t> Soundtrack::heard_at(Time time) const {
    const auto turn = std::ranges::upper_bound(turns_, time, {}, &SoundTurn::end);
    return turn == turns_.end() ? std::nullopt : std::optional(turn->pane);
}

std::vector<float> Soundtrack::samples(Samples first, Samples count) const {
    std::vector<float> mix(static_cast<std::size_t>(2 * count.count()));
    for (const SoundTurn& turn : turns_) {
        const std::vector<std::int16_t>& stereo = sounds_[turn.pane]->stereo;
        const auto delay = std::chrono::floor<Samples>(starts_[turn.pane]);
        const auto start = std::max(std::chrono::floor<Samples>(turn.start), delay);
        const auto end = std::min(std::chrono::floor<Samples>(turn.end),
                                  delay + Samples(std::ssize(stereo) / 2));
        for (Samples at = std::max(first, start); at < std::min(first + count, end); ++at) {
            const auto faded = static_cast<float>(std::min({at - start, end - at, fade}).count());
            const float gain = gains_[turn.pane] * faded / fade.count() / 32768;
            for (const int side : {0, 1}) {
                mix[2 * (at - first).count() + side] =
                    gain * static_cast<float>(stereo[2 * (at - delay).count() + side]);
            }
        }
    }
    return mix;
}

}  // namespace clipjury::reel
