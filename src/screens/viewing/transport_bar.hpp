// The row of controls under the timeline.
#pragma once

#include "screens/viewing/timeline.hpp"
#include "viewer/viewer.hpp"

namespace clipjury {

void draw_transport_bar(ui::Painter& painter, Rect area, const Viewer& viewer, ClockStyle clock,
                        const std::string& time);

}  // namespace clipjury
