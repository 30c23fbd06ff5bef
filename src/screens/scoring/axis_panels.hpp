// The parts that the scoring screens share: the bar of axes, and an axis's anchors.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scoring/ledger.hpp"
#include "ui/painter.hpp"

namespace clipjury {

// Those with something to score, in their order. The seeds axis has nothing with too few seeds.
std::vector<AxisId> axes_in_use(const Design& design);

struct AxisBar {
    AxisBar(const Design& design, AxisId axis, std::string progress_words = {},
            Progress progress_made = {});

    // It is taken off the top of the area.
    static Rect cut_from(const ui::Metrics& metrics, Rect& area) {
        return ui::cut_top(area, metrics.px(34));
    }
    void draw(ui::Painter& painter, Rect& area) const;

    std::vector<std::string> names;
    std::size_t current = 0;
    std::string words;
    Progress progress;
};

struct AnchorLook {
    ui::Face face = ui::Face::body;
    bool clickable = false;
    bool chosen = false;
    bool allowed = true;
};

int anchor_height(ui::Painter& painter, std::string_view sentence, ui::Face face, int width);
// One anchor with its number. True when it is clicked.
bool draw_anchor(ui::Painter& painter, int score, std::string_view sentence,
                 const AnchorLook& look);

// Advice from the tour. Its height is 0 if it is empty.
int tip_height(ui::Painter& painter, std::string_view words, int width);
void draw_tip(ui::Painter& painter, std::string_view words);

}  // namespace clipjury
