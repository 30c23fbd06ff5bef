#include "playback/stops.hpp"

#include <algorithm>

namespace clipjury {

Stops::Stops(std::vector<FrameTimes> clips) : clips_(std::move(clips)) {
    for (const FrameTimes& clip : clips_) end_ = std::max(end_, clip.end());
    std::vector<Frame> unshown(clips_.size());
    for (;;) {
        Time earliest = Time::max();
        for (std::size_t i = 0; i < clips_.size(); ++i) {
            if (unshown[i].value < clips_[i].frames()) {
                earliest = std::min(earliest, clips_[i].end(unshown[i]));
            }
        }
        if (earliest == Time::max()) break;
        positions_.push_back(earliest - Time{1});
        for (std::size_t i = 0; i < clips_.size(); ++i)
            unshown[i] = clips_[i].at(positions_.back()) + 1;
    }
}

Time Stops::start(Stop stop) const {
    Time latest{};
    for (std::size_t i = 0; i < clips_.size(); ++i) {
        const Time start = clips_[i].start(frame(i, stop));
        if (start <= position(stop)) latest = std::max(latest, start);
    }
    return latest;
}

Stop Stops::at(Time time) const {
    const auto found = std::ranges::lower_bound(positions_, time) - positions_.begin();
    return std::min(Stop{static_cast<int>(found)}, last());
}

Frame Stops::frame(std::size_t clip, Stop stop) const { return clips_[clip].at(position(stop)); }

Stop Stops::first_showing(std::size_t clip, Frame frame) const {
    frame = std::min(frame, Frame{clips_[clip].frames() - 1});
    return frame == Frame{0} ? Stop{0} : at(clips_[clip].start(frame));
}

Time Stops::next_change(Time time, bool backwards) const {
    Time next = backwards ? Time{} : end_;
    for (const FrameTimes& clip : clips_) {
        const auto after = std::ranges::upper_bound(clip.edges, time);
        if (backwards && after != clip.edges.begin()) next = std::max(next, *(after - 1));
        if (!backwards && after != clip.edges.end()) next = std::min(next, *after);
    }
    return next;
}

FrameTimes shifted(FrameTimes times, Time offset) {
    for (Time& edge : times.edges) edge += offset;
    return times;
}

std::vector<FrameTimes> trimmed_to_shortest(std::vector<FrameTimes> clips, Time shortest) {
    for (const FrameTimes& clip : clips) shortest = std::min(shortest, clip.end());
    for (FrameTimes& clip : clips) {
        clip.edges.resize(clip.at(shortest - rounding_slack).index() + 1);
        clip.edges.push_back(shortest);
    }
    return clips;
}

}  // namespace clipjury
