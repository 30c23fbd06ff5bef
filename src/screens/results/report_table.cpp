#include "screens/results/report_table.hpp"

#include <algorithm>

#include "ui/widgets.hpp"

namespace clipjury {

void draw_report_section(ui::Painter& painter, const ReportSection& section) {
    ui::heading(painter, section.title);
    ui::paragraph(painter, section.caption, ui::Face::small, ui::ink::dim);
    const int columns = std::min(ui::most_table_columns, static_cast<int>(section.columns.size()));
    if (section.rows() > 0 &&
        ImGui::BeginTable(section.title.c_str(), columns,
                          ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_SizingStretchSame)) {
        const auto draw_row = [&](const auto& cell_of, ui::Face face, ui::Ink ink) {
            ImGui::TableNextRow();
            for (const ReportColumn& column :
                 std::span(section.columns).first(static_cast<std::size_t>(columns))) {
                ImGui::TableNextColumn();
                ui::label(painter, cell_of(column), face, ink,
                          column.numeric ? ui::Align::right : ui::Align::left);
            }
        };
        draw_row([](const ReportColumn& column) { return column.heading; }, ui::Face::tiny,
                 ui::ink::dim);
        ImGuiListClipper in_sight;
        in_sight.Begin(static_cast<int>(section.rows()));
        while (in_sight.Step()) {
            for (int row = in_sight.DisplayStart; row < in_sight.DisplayEnd; ++row)
                draw_row(
                    [&](const ReportColumn& column) {
                        return column.cells[static_cast<std::size_t>(row)];
                    },
                    ui::Face::body, ui::ink::text);
        }
        ImGui::EndTable();
    }
    for (const std::string& point : section.points) ui::bullet(painter, point, ui::Face::small);
}

}  // namespace clipjury
