// The parts of the window that belong to scoring. No view here has a field for a model's name.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "rubric/rubric.hpp"
#include "ui/painter.hpp"

namespace clipjury::ui {

struct AxisBarView {
    std::vector<std::string> axes;
    std::size_t current = 0;
    std::string progress;
    bool synthetic = false;
};

inline constexpr double axis_bar_height = 38;

void draw_axis_bar(Painter& painter, Rect area, const AxisBarView& view);

// The same bar for the steps of set-up, counted from 0.
inline AxisBarView setup_steps(std::size_t step) {
    return {{"Clips", "Rubric", "Check and start"}, step};
}
inline void draw_setup_bar(Painter& painter, Rect& area, std::size_t step) {
    draw_axis_bar(painter, cut_top(area, painter.px(axis_bar_height)), setup_steps(step));
}

struct AnchorsView {
    std::string prompt;
    int prompt_scroll = 0;  // In lines, where the prompt is too long to fit.
    bool has_reference = false;
    const Axis* axis = nullptr;
    std::optional<int> score;  // The focused pane's.
    std::array<bool, highest_score> allowed{true, true, true, true, true};
    std::string stepping;  // What the stepping rule still asks for.
    std::string go_on;     // The label of Enter.
    bool ready = false;
    bool in_trial = true;
};

struct AnchorsLayout {
    Rect reference;
    int prompt_overflow = 0;  // Lines.
};

AnchorsLayout draw_anchors(Painter& painter, Rect area, const AnchorsView& view);

// One anchor with its number, taken off the top of `area`.
void draw_anchor(Painter& painter, Rect& area, int score, const std::string& sentence, Face face);

}  // namespace clipjury::ui
