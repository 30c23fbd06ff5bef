// The panel beside a trial's clips: the prompt, the anchors, and the way on.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "rubric/rubric.hpp"
#include "screens/viewing/viewer_panel.hpp"

namespace clipjury {

struct TrialAreas {
    Rect viewer;
    Rect side;

    static TrialAreas of(const ui::Metrics& metrics);
};

struct TrialPanel {
    std::string_view prompt;
    bool scroll_prompt = false;  // By a page, going round at its end.
    StillPreview* reference = nullptr;
    const Axis* axis = nullptr;
    std::string target;        // Which clip the anchors will score.
    std::optional<int> score;  // The focused pane's.
    std::array<bool, highest_score> allowed{};
    std::string stepping;  // What the stepping rule still asks for.
    std::string_view tip;
    std::string go_on;  // The words on Enter's button.
    bool complete = false;
};

void draw_trial_panel(Canvas& canvas, Rect area, const TrialPanel& panel);
// It takes only the prompt and the reference from `panel`.
void draw_pick_panel(Canvas& canvas, Rect area, const TrialPanel& panel, std::size_t panes);

}  // namespace clipjury
