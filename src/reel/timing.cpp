#include "reel/timing.hpp"

#include <algorithm>
#include <cmath>

#include "playback/stops.hpp"

namespace clipjury::reel {
namespace {

constexpr Time one_second = std::chrono::seconds(1);

// The last edge is not asked, because a container may only guess how long its last frame lasts.
bool keeps_to(const FrameTimes& clip, Time length) {
    for (Frame frame; frame.value < clip.frames(); ++frame) {
        if (std::chrono::abs(clip.start(frame) - length * frame.value) > rounding_slack) {
            return false;
        }
    }
    return true;
}

// Each takes an equal share of what is left, as far as its clip lasts. False if one is cut short.
bool share_out(std::vector<SoundTurn>& turns, std::span<const std::optional<Time>> lengths) {
    Time total{};
    for (const SoundTurn& turn : turns) total = std::max(total, *lengths[turn.pane]);
    Time now{};
    bool whole = true;
    for (auto left = std::ssize(turns); SoundTurn & turn : turns) {
        const Time fair_end = now + (total - now) / left--;
        // The last turn may lose the frame or two by which clips of one nominal length differ.
        whole = whole && fair_end - *lengths[turn.pane] <= (fair_end - now) / 5;
        turn.start = now;
        turn.end = now = std::clamp(*lengths[turn.pane], now, fair_end);
    }
    return whole;
}

}  // namespace

Time frame_length_for(const FrameTimes& clip) {
    const Frame last{clip.frames() - 1};
    const Time mean = last.value > 0 ? clip.start(last) / last.value : clip.end();
    const auto rate = std::max<std::int64_t>(1, std::llround(1 / to_seconds(mean)));
    const Time ntsc = one_second * 1001 / (rate * 1000);
    // A short clip at exactly 29.97 is also within the slack of 30.
    for (const Time length : {mean == ntsc ? ntsc : one_second / rate, ntsc, mean}) {
        if (keeps_to(clip, length)) return std::clamp(length, one_second / 120, one_second);
    }
    Time shortest = one_second;
    for (Frame frame; frame < last; ++frame) {
        shortest = std::min(shortest, clip.end(frame) - clip.start(frame));
    }
    return one_second / std::min<std::int64_t>(60, (one_second + shortest - Time{1}) / shortest);
}

Time time_of(Offset offset, const FrameTimes& clip) {
    const Time length = frame_length_for(clip);
    const double seconds = to_seconds(clip.end()) / clip.frames() * offset.in_frames(clip);
    return length * std::llround(seconds / to_seconds(length));
}

std::vector<SoundTurn> sound_turns(std::span<const std::optional<Time>> lengths) {
    std::vector<SoundTurn> turns;
    for (std::size_t pane = 0; pane < lengths.size(); ++pane) {
        if (lengths[pane]) turns.push_back({.pane = pane});
    }
    if (share_out(turns, lengths)) return turns;
    std::ranges::stable_sort(turns, {}, [&](const SoundTurn& turn) { return *lengths[turn.pane]; });
    share_out(turns, lengths);
    return turns;
}

}  // namespace clipjury::reel
