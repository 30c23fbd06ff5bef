#include "ui/sheet.hpp"

#include <fmt/core.h>

#include "ui/scoring_panels.hpp"

namespace clipjury::ui {

std::vector<SheetCell> draw_sheet(Painter& painter, Rect area, const SheetView& view) {
    std::vector<SheetCell> cells;
    area = inset(area, painter.px(16), painter.px(4));
    const int height = area.height / highest_score;
    const int gap = painter.px(8);
    for (int score = lowest_score; score <= highest_score; ++score) {
        const auto& numbers = view.rows[static_cast<std::size_t>(score - 1)];
        Rect row = cut_top(area, height);
        if (score > lowest_score) painter.fill({row.x, row.y, row.width, 1}, ink::line);
        row = inset(row, 0, gap);
        Rect words = cut_left(row, painter.px(270));
        painter.clip_to(words);
        draw_anchor(painter, words, score, view.axis->anchors[static_cast<std::size_t>(score - 1)],
                    Face::small);
        painter.end_clip();
        cut_left(row, 2 * gap);

        const int width = row.height * 16 / 9;
        const int all = static_cast<int>(numbers.size());
        const int room = std::max(1, (row.width - painter.px(50)) / (width + gap));
        const auto chosen =
            static_cast<int>(std::ranges::find(numbers, view.selected) - numbers.begin());
        const int first = chosen < all ? chosen / room * room : 0;
        for (int i = first; i < std::min(all, first + room); ++i) {
            const SheetCell cell{numbers[static_cast<std::size_t>(i)], cut_left(row, width)};
            cut_left(row, gap);
            painter.backdrop(cell.area, shade::well);
            const Touch pointer = painter.touch(cell.area);
            if (pointer.pressed) painter.actions.push_back({Command::select, cell.number});
            if (pointer.double_pressed) painter.actions.push_back({Command::confirm});
            if (i == chosen)
                painter.outline(inset(cell.area, -painter.px(3), -painter.px(3)), ink::accent,
                                painter.px(2));
            cells.push_back(cell);
        }
        if (all <= room) continue;
        const int next = first + room < all ? first + room : 0;
        const Touch pointer = painter.touch(row);
        if (pointer.pressed)
            painter.actions.push_back({Command::select, numbers[static_cast<std::size_t>(next)]});
        painter.text(row, fmt::format("{}/{} ›", first / room + 1, (all + room - 1) / room),
                     Face::label, pointer.hovered ? ink::text : ink::dim, Align::right);
    }
    return cells;
}

}  // namespace clipjury::ui
