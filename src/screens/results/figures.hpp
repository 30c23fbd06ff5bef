// The report's tables and charts, as the window draws them. They flow as ImGui's widgets do.
#pragma once

#include "report/formats/charts.hpp"
#include "report/formats/curve.hpp"
#include "report/wording/sections.hpp"
#include "ui/painter.hpp"

namespace clipjury {

// The page's shade for a total, which dark text can be read on.
ui::Ink heat_ink(double total);

// A total on its shade, taken off the left of `row`.
void draw_total(ui::Painter& painter, Rect& row, double total);

// Nothing for an empty section.
void draw_section(ui::Painter& painter, const ReportSection& section);
void draw_table(ui::Painter& painter, const ReportSection& section);

// The choice in large words, and its risk beneath.
void draw_headline(ui::Painter& painter, const Verdict& verdict, ui::Face face);

// `height` is at 100%. A chart of many models takes more.
void draw_distances(ui::Painter& painter, const DistanceChart& chart, double height);
void draw_prices(ui::Painter& painter, const PriceChart& chart, double height);
void draw_curve(ui::Painter& painter, const CurveChart& curve, double height);

// Moves a panel that is only read, by the arrow and page keys.
class KeyScroll {
public:
    void handle(ui::Command command);
    // Inside the panel.
    void apply();

private:
    float pages_ = 0;
};

}  // namespace clipjury
