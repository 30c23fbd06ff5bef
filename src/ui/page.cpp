#include "ui/page.hpp"

#include <ranges>

#include "ui/scoring_panels.hpp"

namespace clipjury::ui {
namespace {

void draw_choices(Painter& painter, Rect row, const std::vector<Choice>& choices) {
    for (const Choice& choice : choices)
        painter.button(row, choice.command, choice.label, choice.primary);
}

// Gives the height that it took.
int draw_page_body(Painter& painter, Rect column, const PageView& view) {
    const int top = column.y;
    painter.paragraph(column, view.eyebrow, Face::label, ink::accent, 4);
    painter.paragraph(column, view.title, Face::hero, ink::text, 8);
    if (!view.lead.empty()) painter.paragraph(column, view.lead, Face::body, ink::soft, 18);
    if (view.anchors != nullptr) {
        for (int score = lowest_score; const std::string& sentence : view.anchors->anchors) {
            draw_anchor(painter, column, score++, sentence, Face::body);
            cut_top(column, painter.px(4));
        }
        cut_top(column, painter.px(14));
    }
    for (const std::string& words : view.bullets) draw_bullet(painter, column, words, Face::body);
    if (!view.bullets.empty()) cut_top(column, painter.px(10));
    for (const std::string& words : view.paragraphs)
        painter.paragraph(column, words, Face::body, ink::soft, 8);
    if (view.editor != nullptr) {
        painter.text_box(cut_top(column, painter.px(38)), *view.editor);
        if (painter.width_of(view.editor->text(), Face::body) > column.width - painter.px(20)) {
            cut_top(column, painter.px(10));
            painter.excerpt(column, view.editor->text(), Face::small, ink::dim, 12);
        }
    }
    if (!view.settings.empty())
        draw_choices(painter, cut_top(column, painter.px(28)), view.settings);
    if (view.progress) {
        Rect bar = cut_top(column, painter.px(6));
        painter.fill(bar, ink::raised, painter.px(3));
        bar.width = nearest(bar.width * *view.progress);
        painter.fill(bar, ink::accent, painter.px(3));
    }
    cut_top(column, painter.px(18));
    draw_choices(painter, cut_top(column, painter.px(36)), view.choices);
    if (!view.list.rows.empty()) {
        cut_top(column, painter.px(32));
        Rect head = cut_top(column, painter.px(26));
        for (const Choice& choice : view.list.choices | std::views::reverse)
            painter.button(head, choice.command, choice.label, false, Align::right);
        painter.text(head, view.list.title, Face::label, ink::dim);
        cut_top(column, painter.px(8));
        draw_list(painter, column, view.list.rows, view.list.selected, Command::open,
                  static_cast<int>(view.list.rows.size()));
    }
    const int height = column.y - top;
    cut_top(column, painter.px(14));
    painter.paragraph(column, view.notice, Face::body, ink::accent);
    return height;
}

}  // namespace

void draw_list(Painter& painter, Rect& column, const std::vector<ListRow>& rows, int selected,
               Command command, int room) {
    const int first = std::max(0, selected - room + 1);
    for (int i = first; i < std::min(first + room, static_cast<int>(rows.size())); ++i) {
        const Rect area = cut_top(column, painter.px(list_row_height));
        const Touch pointer = painter.touch(area);
        if (pointer.pressed) painter.actions.push_back({command, i});
        if (pointer.hovered || i == selected) painter.fill(area, ink::raised, painter.px(3));
        if (i == selected) painter.fill({area.x, area.y, painter.px(2), area.height}, ink::accent);
        Rect words = inset(area, painter.px(12), 0);
        const ListRow& row = rows[static_cast<std::size_t>(i)];
        const int detail = std::min(painter.width_of(row.detail, Face::small), words.width * 3 / 5);
        painter.text(cut_right(words, detail), row.detail, Face::small, ink::dim);
        cut_right(words, painter.px(12));
        painter.text(words, row.title, Face::body, ink::text);
    }
}

void draw_bullet(Painter& painter, Rect& column, const std::string& words, Face face) {
    painter.dot({column.x + painter.px(3) + 0.0, column.y + painter.line_height(face) / 2.0},
                painter.px(2), ink::faint);
    const int indent = painter.px(14);
    cut_left(column, indent);
    painter.paragraph(column, words, face, ink::soft, 5);
    cut_left(column, -indent);
}

void draw_page(Painter& painter, Rect area, const PageView& view) {
    Rect column =
        centred({std::min(painter.px(760), area.width - painter.px(48)), area.height}, area);
    // Drawn once out of sight, to learn its height.
    painter.clip_to({});
    const int height = draw_page_body(painter, column, view);
    painter.end_clip();
    cut_top(column, std::max(painter.px(12), (area.height - height) * 2 / 5));
    draw_page_body(painter, column, view);
}

void draw_footer(Painter& painter, Rect& area, const std::vector<Choice>& choices,
                 const std::string& notice, const std::string& hint) {
    const Rect strip = cut_bottom(area, painter.px(42));
    painter.backdrop(strip, shade::panel);
    Rect row = inset(strip, painter.px(14), painter.px(8));
    for (const Choice& choice : choices) {
        painter.button(row, choice.command, choice.label, choice.primary, Align::right);
    }
    if (notice.empty()) painter.text(row, hint, Face::small, ink::dim);
    if (!notice.empty()) painter.notice(row, notice);
}

void draw_help(Painter& painter) {
    Rect area = painter.metrics().all();
    draw_footer(painter, area, {{Command::help, "Close"}}, "", "Click a line to run it.");
    area = centred({std::min(painter.px(1200), area.width - painter.px(48)),
                    std::min(area.height, painter.px(660))},
                   area);
    painter.text(cut_top(area, painter.px(56)), "Keys", Face::title, ink::text);
    const int line = painter.px(23);
    const int width = area.width / 3;
    std::array columns{cut_left(area, width), cut_left(area, width), area};
    Rect* column = nullptr;
    std::string_view group;
    for (const CommandInfo& info : command_table()) {
        if ((info.contexts & painter.context()) == 0) continue;
        if (info.group != group) {
            group = info.group;
            column = &*std::ranges::min_element(columns, {}, &Rect::y);
            if (column->y > area.y) cut_top(*column, line / 2);
            painter.text(cut_top(*column, line + painter.px(8)), group, Face::strong, ink::accent);
        }
        Rect row = cut_top(*column, line);
        cut_right(row, painter.px(36));
        if (!info.numbered() && painter.hot_spot(row, info.command)) {
            painter.fill(inset(row, -painter.px(6), 0), ink::raised, painter.px(4));
        }
        std::string keys = keys_of(info);
        if (!info.numbered() && info.chords.size() > 1 && info.command != Command::zoom_in) {
            keys += "  or  " + name_of(info.chords[1]);
        }
        painter.text_right(row, keys, Face::label, ink::text);
        painter.text(row, info.label, Face::small, ink::soft);
    }
}

}  // namespace clipjury::ui
