// The timeline: a ruler, what is decoded and seen, the waveform, the marks and the playhead.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "media/decode/sound.hpp"
#include "playback/transport.hpp"
#include "ui/painter.hpp"

namespace clipjury {

// How finely time is told. A frame's exact time or length gives away a model's frame rate.
enum class ClockStyle {
    exact,
    blind,            // Tenths of a second, no count of steps, and a playhead of one width.
    blind_one_model,  // All panes are one model's, so places on the timeline go by tenths too.
};

struct TimeSpan {
    Time from;
    Time to;
};

inline constexpr int curve_lane_height = 76;

// A value for each frame of one clip. Infinity is drawn at the top.
struct Curve {
    std::size_t clip = 0;
    Frame first;
    std::span<const double> values;
    bool lit = false;
};

struct CurveLane {
    std::string title;
    std::string detail;
    std::vector<Curve> curves;
};

struct TimelineView {
    const Transport* transport = nullptr;  // Null until the clips are open.
    ClockStyle clock = ClockStyle::exact;
    std::vector<TimeSpan> decoded;
    std::vector<TimeSpan> seen;
    std::vector<Time> marks;
    std::vector<Time> other_marks;  // On clips that do not have the focus.
    std::vector<Time> suspects;
    std::vector<Time> onsets;
    const Sound* sound = nullptr;  // The focused pane's.
    Time sound_offset{};
    std::optional<CurveLane> lane;
    std::function<std::string(Stop)> label;
};

std::string timecode(Time time, ClockStyle style = ClockStyle::exact);

// The seconds between a ruler's labels, so that at most `most` of them span `length`.
double ruler_step(Time length, int most);

struct TimelinePointer {
    std::optional<Stop> asks;
    std::optional<Stop> hovers;  // With no button down.
};

TimelinePointer draw_timeline(ui::Painter& painter, Rect area, const TimelineView& view);

}  // namespace clipjury
