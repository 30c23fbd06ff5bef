// A part of the report in the window, from the same sections that the page and the text have.
#pragma once

#include "report/wording/sections.hpp"
#include "ui/painter.hpp"

namespace clipjury {

void draw_report_section(ui::Painter& painter, const ReportSection& section);

}  // namespace clipjury
