// The shared clock of some clips, and the positions on it that the playhead steps through.
#pragma once

#include <optional>
#include <vector>

#include "core/time.hpp"

namespace clipjury {

// The stops are the fewest positions that show every frame of every clip. Each lies just before
// the earliest end of a frame not yet shown, so equal rates step together even where a container
// has rounded its times.
class Stops {
public:
    explicit Stops(std::vector<FrameTimes> clips);

    [[nodiscard]] int count() const { return static_cast<int>(positions_.size()); }
    [[nodiscard]] Stop last() const { return {count() - 1}; }
    [[nodiscard]] Time end() const { return end_; }
    [[nodiscard]] const std::vector<FrameTimes>& clips() const { return clips_; }

    [[nodiscard]] Time position(Stop stop) const { return positions_[stop.index()]; }
    // When all of the stop's frames have come up. This is the time that users are shown.
    [[nodiscard]] Time start(Stop stop) const;
    // The first stop at or after `time`, or the last one.
    [[nodiscard]] Stop at(Time time) const;
    [[nodiscard]] Frame frame(std::size_t clip, Stop stop) const;
    [[nodiscard]] Stop first_showing(std::size_t clip, Frame frame) const;
    // The next moment after `time` at which any clip changes frame, going forwards or backwards.
    [[nodiscard]] Time next_change(Time time, bool backwards) const;

private:
    std::vector<FrameTimes> clips_;
    std::vector<Time> positions_;
    Time end_{};
};

// Containers round times to a millisecond, so two that are this close mean the same moment.
inline constexpr Time rounding_slack = std::chrono::milliseconds(1);

FrameTimes shifted(FrameTimes times, Time offset);

// Cuts every clip to the length of the shortest, or to `shortest` if that is less.
std::vector<FrameTimes> trimmed_to_shortest(std::vector<FrameTimes> clips, Time shortest);

}  // namespace clipjury
