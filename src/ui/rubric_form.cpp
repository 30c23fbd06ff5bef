#include "ui/rubric_form.hpp"

namespace clipjury::ui {

void draw_rubric_form(Painter& painter, Rect area, const RubricFormView& view) {
    area = centred({std::min(painter.px(1180), area.width - painter.px(64)), area.height}, area);
    painter.text(inset(cut_top(area, painter.px(54)), 0, painter.px(14)), view.title, Face::title,
                 ink::text);
    painter.paragraph(area, view.lead, Face::body, ink::soft, 16);

    Rect left = cut_left(area, painter.px(290));
    cut_left(area, painter.px(32));
    const int buttons = painter.px(32) * static_cast<int>(view.choices.size()) + painter.px(24);
    draw_list(painter, left, view.axes, view.axis, Command::choose,
              (left.height - buttons) / painter.px(list_row_height));
    cut_top(left, painter.px(8));
    for (const Choice& choice : view.choices) {
        cut_top(left, painter.px(6));
        Rect row = cut_top(left, painter.px(26));
        painter.button(row, choice.command, choice.label);
    }

    const int label = painter.px(110);
    const int margin = painter.px(10);
    const int padding = painter.px(7);
    const auto height_in = [&](const ListRow& field, Face face) {
        const int words = painter.height_of(field.detail, face, area.width - label - 2 * margin);
        return std::clamp(words, painter.line_height(face), 3 * painter.line_height(face)) +
               2 * padding;
    };
    int needed = 0;
    for (const ListRow& field : view.fields) needed += height_in(field, Face::body);
    const Face face = needed <= area.height ? Face::body : Face::tiny;
    for (int number = 0; const ListRow& field : view.fields) {
        const Rect row = cut_top(area, height_in(field, face));
        const Touch pointer = painter.touch(row);
        if (pointer.pressed) painter.actions.push_back({Command::select, number});
        if (pointer.double_pressed) painter.actions.push_back({Command::edit});
        painter.fill({row.x, row.y, row.width, 1}, ink::line);
        if (pointer.hovered || number == view.field) painter.fill(row, ink::raised, painter.px(3));
        if (number++ == view.field)
            painter.fill({row.x, row.y, painter.px(2), row.height}, ink::accent);
        Rect words = inset(row, margin, padding);
        Rect name = cut_left(words, label);
        painter.text(cut_top(name, painter.line_height(face)), field.title, Face::label, ink::dim);
        painter.excerpt(words, field.detail, face, ink::text, 3);
    }
}

}  // namespace clipjury::ui
