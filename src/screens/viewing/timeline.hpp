// The timeline: a ruler, what is decoded and seen, the waveform, the marks and the playhead.
#pragma once

#include <optional>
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
};

std::string timecode(Time time, ClockStyle style = ClockStyle::exact);

// The seconds between a ruler's labels, so that at most `most` of them span `length`.
double ruler_step(Time length, int most);

// Gives the stop that the pointer asks for, if it does.
std::optional<Stop> draw_timeline(ui::Painter& painter, Rect area, const TimelineView& view);

}  // namespace clipjury
