// The timeline and the row of controls under it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "playback/transport.hpp"
#include "ui/painter.hpp"

namespace clipjury::ui {

struct TimeSpan {
    Time from;
    Time to;
};

struct TimelineView {
    const Transport* transport = nullptr;  // Null until the clips are open.
    std::vector<TimeSpan> decoded;
    std::vector<TimeSpan> seen;
    std::vector<Time> marks;
    std::vector<Time> other_marks;  // On clips that do not have the focus.
    std::vector<Time> suspects;
    std::vector<Time> onsets;
    std::span<const float> envelope;  // The focused pane's sound.
    Time envelope_step{1};
    Time sound_offset{};
    float sound_peak = 1;
};

struct ControlsView {
    const Transport* transport = nullptr;
    std::string mode;
    std::string zoom;
    bool muted = false;
    bool no_speaker = false;
    std::string notice;
    const LineEditor* note = nullptr;  // While one is being typed.
};

std::string timecode(Time time);

void draw_timeline(Painter& painter, Rect area, const TimelineView& view);
// Draw it last: it shows the hint of whatever the pointer is over.
void draw_controls(Painter& painter, Rect area, const ControlsView& view);

}  // namespace clipjury::ui
