// The scorecard in the window: the verdict, the table, and the plots.
#pragma once

#include "report/scorecard.hpp"
#include "ui/painter.hpp"

namespace clipjury::ui {

struct ResultsView {
    const Scorecard* card = nullptr;
    int scroll = 0;
    // A cell of the heat map: prompt * (models + 1) + column. Column 0 is the prompt's own name.
    int selected = 0;
};

struct ResultsLayout {
    int height = 0;
    Rect selected;
};

ResultsLayout draw_results(Painter& painter, Rect area, const ResultsView& view);

// Each takes what it needs off the top of `column`.
void draw_score_table(Painter& painter, Rect& column, const Scorecard& card);
Rect draw_heat_map(Painter& painter, Rect& column, const Scorecard& card, int selected);
void draw_cost_plot(Painter& painter, Rect& column, const Scorecard& card);

}  // namespace clipjury::ui
