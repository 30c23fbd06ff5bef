#include "ui/grid.hpp"

#include <fmt/core.h>

namespace clipjury::ui {
namespace {

int first_in_sight(int first, int selected, int room, int count) {
    if (selected >= 0) first = std::clamp(first, selected - room + 1, selected);
    return std::clamp(first, 0, std::max(0, count - room));
}

void draw_cell(Painter& painter, Rect area, GridSpot spot, const GridView& view) {
    const GridCell cell = view.cell(spot);
    const bool heading = spot.row < 0 || spot.column < 0;
    const Touch pointer = painter.touch(area);
    if (pointer.pressed) painter.actions.push_back({Command::select, spot.packed()});
    if (pointer.double_pressed)
        painter.actions.push_back({heading ? Command::rename : Command::add_files});
    area = inset(area, painter.px(2), painter.px(2));
    if (!heading && cell.lacking) painter.outline(area, ink::line, painter.px(1));
    if (pointer.hovered || (!heading && !cell.lacking))
        painter.fill(area, pointer.hovered ? ink::hover : ink::raised, painter.px(3));
    if (spot == view.selected) painter.outline(area, ink::accent, painter.px(2));
    Rect words = inset(area, painter.px(10), painter.px(5));
    painter.text(cut_top(words, words.height / 2), cell.title, heading ? Face::strong : Face::small,
                 cell.lacking && !heading ? ink::accent : ink::text);
    painter.text(words, cell.detail, Face::tiny, cell.lacking && heading ? ink::accent : ink::dim);
}

// As many as fit in a quarter of the area, which they are taken off. Gives how many.
std::size_t draw_notes(Painter& painter, Rect& area, const GridView& view) {
    int height = 0;
    std::size_t end = view.first_note;
    for (; end < view.notes.size(); ++end) {
        const int more =
            painter.height_of(view.notes[end], Face::small, area.width) + painter.px(3);
        if (height + more > area.height / 4 && end > view.first_note) break;
        height += more;
    }
    if (height == 0) return 0;
    Rect strip = cut_bottom(area, height + painter.px(42));
    Rect head = inset(cut_top(strip, painter.px(34)), 0, painter.px(5));
    if (end - view.first_note < view.notes.size()) {
        painter.button(head, Command::page_down,
                       fmt::format("{} of {}: more", end, view.notes.size()), false, Align::right);
    }
    painter.text(head, "WHAT WAS ASSUMED OR SKIPPED", Face::label, ink::dim);
    for (std::size_t i = view.first_note; i < end; ++i)
        painter.paragraph(strip, view.notes[i], Face::small, ink::soft, 3);
    return end - view.first_note;
}

// `base` is the number of the first, as GridSideView::chosen counts.
void draw_files(Painter& painter, Rect area, const std::vector<std::string>& files, int base,
                int chosen, const GridLayout& grid) {
    const int line = painter.px(22);
    const int count = static_cast<int>(files.size());
    const int room = std::max(1, area.height / line);
    const int first = chosen >= base && chosen < base + count ? (chosen - base) / room * room : 0;
    for (int i = first; i < std::min(count, first + room); ++i) {
        const Rect row = inset(cut_top(area, line), -painter.px(6), 0);
        const Touch pointer = painter.touch(row);
        if (pointer.pressed) painter.actions.push_back({Command::choose, base + i});
        if (pointer.wheel != 0)
            painter.actions.push_back(
                {pointer.wheel > 0 ? Command::focus_previous : Command::focus_next});
        const auto target = grid.at({pointer.x, pointer.y});
        if (pointer.released && target) {
            painter.actions.push_back({Command::select, target->packed()});
            painter.actions.push_back({Command::place});
        }
        if (pointer.held && target) {
            painter.outline(
                std::ranges::find(grid.cells, *target, [](auto& cell) { return cell.first; })
                    ->second,
                ink::text, painter.px(2));
        }
        if (base + i == chosen || pointer.hovered) painter.fill(row, ink::raised, painter.px(3));
        painter.text(inset(row, painter.px(6), 0), files[static_cast<std::size_t>(i)], Face::small,
                     base + i == chosen ? ink::text : ink::soft);
    }
}

}  // namespace

std::optional<GridSpot> GridLayout::at(Point point) const {
    for (const auto& [spot, area] : cells) {
        if (area.contains(point.x, point.y)) return spot;
    }
    return std::nullopt;
}

GridLayout draw_grid(Painter& painter, Rect area, const GridView& view) {
    area = inset(area, painter.px(20), 0);
    Rect head = inset(cut_top(area, painter.px(54)), painter.px(12), painter.px(14));
    painter.button(head, Command::add_prompt, "Add a prompt", false, Align::right);
    painter.button(head, Command::add_model, "Add a model", false, Align::right);
    painter.text_left(head, view.title, Face::title, ink::text, 14);
    painter.text(head, view.summary, Face::small, ink::dim);
    Rect notes = inset(area, painter.px(12), 0);
    GridLayout layout{.notes_shown = draw_notes(painter, notes, view)};
    area.height = notes.height;

    const int heading = painter.px(230);
    const int height = painter.px(50);
    const int columns =
        std::clamp((area.width - heading) / painter.px(125), 1, std::max(1, view.size.width));
    const int width = std::min((area.width - heading) / columns, painter.px(260));
    const int rows = std::max(1, area.height / height - 1);
    layout.first = {
        first_in_sight(view.first.column, view.selected.column, columns, view.size.width),
        first_in_sight(view.first.row, view.selected.row, rows, view.size.height)};
    const Rect whole = area;
    for (int down = -1; down < std::min(rows, view.size.height); ++down) {
        Rect strip = cut_top(area, height);
        for (int across = -1; across < std::min(columns, view.size.width); ++across) {
            const GridSpot spot{across < 0 ? -1 : layout.first.column + across,
                                down < 0 ? -1 : layout.first.row + down};
            const Rect cell = cut_left(strip, across < 0 ? heading : width);
            if (spot == GridSpot{}) continue;
            draw_cell(painter, cell, spot, view);
            layout.cells.emplace_back(spot, cell);
        }
    }
    if (view.size.area() == 0) {
        painter.text(area,
                     "Add the models and the prompts, or drop a .txt with a prompt on each line.",
                     Face::body, ink::dim, Align::centre);
    }
    const int bar = painter.px(4);
    if (rows < view.size.height) {
        painter.fill(
            {whole.right() + bar, whole.y + whole.height * layout.first.row / view.size.height, bar,
             std::max(bar, whole.height * rows / view.size.height)},
            ink::faint, bar / 2);
    }
    if (columns < view.size.width) {
        painter.fill({whole.x + whole.width * layout.first.column / view.size.width, area.y + bar,
                      whole.width * columns / view.size.width, bar},
                     ink::faint, bar / 2);
    }
    if (const Touch pointer = painter.touch(whole); pointer.wheel != 0) {
        const Command along = pointer.wheel > 0 ? Command::select_up : Command::select_down;
        const Command across = pointer.wheel > 0 ? Command::select_left : Command::select_right;
        painter.actions.push_back({pointer.shift ? across : along});
    }
    return layout;
}

void draw_grid_side(Painter& painter, Rect area, const GridSideView& view, const GridLayout& grid) {
    painter.backdrop(area, shade::panel);
    painter.backdrop({area.x, area.y, 1, area.height}, 44);
    Rect rest = inset(area, painter.px(16), painter.px(14));
    painter.text(cut_top(rest, painter.px(26)), view.heading, Face::strong, ink::text);
    painter.excerpt(rest, view.words, Face::small, ink::soft, 4);
    cut_top(rest, painter.px(8));
    const int in_tray = static_cast<int>(view.tray.size());
    draw_files(painter,
               cut_top(rest, painter.px(22) * std::min(4, static_cast<int>(view.clips.size()))),
               view.clips, in_tray, view.chosen, grid);
    Rect row;
    for (const Choice& choice : view.choices) {
        if (painter.button_width(choice.command, choice.label, painter.px(26)) > row.width) {
            cut_top(rest, painter.px(6));
            row = cut_top(rest, painter.px(26));
        }
        painter.button(row, choice.command, choice.label, choice.primary);
    }
    if (view.tray.empty()) return;
    painter.fill({rest.x, cut_top(rest, painter.px(24)).y + painter.px(16), rest.width, 1},
                 ink::line);
    painter.text(cut_top(rest, painter.px(24)),
                 fmt::format("NOT PLACED YET: {}, OLDEST FIRST", in_tray), Face::label, ink::dim);
    draw_files(painter, rest, view.tray, 0, view.chosen, grid);
}

}  // namespace clipjury::ui
