#include "media/decode/standard_rate.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

namespace clipjury {

FrameTimes at_standard_rate(FrameTimes times, Time declared) {
    using namespace std::chrono_literals;
    constexpr Time second = 1s;
    constexpr Time rounding = 1ms;
    const auto starts = std::span(times.edges).first(times.edges.size() - 1);
    const auto is_whole = [&](Time time) { return time % rounding == Time{}; };
    if (starts.size() < 2 || !std::ranges::all_of(starts, is_whole)) return times;
    // The first frame's time is rounded too, so another may be off by nearly a whole millisecond.
    const auto fits = [&](Time length) {
        return std::ranges::all_of(starts, [&, exact = -length](Time start) mutable {
            return std::chrono::abs(start - (exact += length)) < rounding;
        });
    };
    const bool states_rate = !is_whole(declared);
    if (!states_rate && std::ranges::equal(starts.first(starts.size() - 1), starts.subspan(1),
                                           [&](Time a, Time b) { return b - a == declared; })) {
        return times;
    }
    const Time aim = states_rate ? declared : starts.back() / (std::ssize(starts) - 1);
    std::optional<Time> best;
    const auto consider = [&](Time length) {
        if ((!best || std::chrono::abs(length - aim) < std::chrono::abs(*best - aim)) &&
            fits(length))
            best = length;
    };
    for (const int rate :
         {6, 7, 8, 9, 12, 14, 15, 16, 18, 24, 25, 30, 32, 48, 50, 60, 64, 72, 90, 96, 120})
        consider(second / rate);
    for (const int rate : {15, 24, 30, 48, 60, 120}) consider(second * 1001 / 1000 / rate);
    if (!best && states_rate) consider(declared);
    if (!best) return times;
    const Time last_length = times.end() - starts.back();
    for (Time exact{}; Time & start : starts) start = std::exchange(exact, exact + *best);
    times.edges.back() =
        starts.back() + (std::chrono::abs(last_length - *best) <= rounding ? *best : last_length);
    return times;
}

}  // namespace clipjury
