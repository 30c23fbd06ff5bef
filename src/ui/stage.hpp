// The panes: their letters, scores and frames. The pictures themselves are the renderer's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/painter.hpp"

namespace clipjury::ui {

// Where each part of a screen with clips goes.
struct ViewerLayout {
    Rect top;
    Rect side;
    Rect stage;
    Rect timeline;
    Rect controls;

    static ViewerLayout of(const Metrics& metrics, bool scoring);
};

inline constexpr double pane_header_height = 26;
inline constexpr double pane_gap = 8;

struct PaneView {
    std::size_t index = 0;  // Among all the clips.
    Rect area;
    Rect picture;  // The whole of it, which may reach beyond the area.
    std::string letter;
    std::string caption;  // Never set while scoring.
    std::string detail;
    std::vector<std::string> tags;  // Such as "ended".
    std::string error;
    std::string note;  // On the frame that is showing.
    std::optional<Region> box;
    bool marked = false;
    bool focused = false;
    bool takes_score = false;
    std::optional<int> score;
};

struct StageView {
    Rect area;
    std::vector<PaneView> panes;
    std::optional<int> wipe_x;
    std::string waiting;  // Shown in place of the panes until they can all appear.
};

void draw_stage(Painter& painter, const StageView& view);

}  // namespace clipjury::ui
