#include "ui/stage.hpp"

#include "ui/scoring_panels.hpp"

namespace clipjury::ui {
namespace {

void draw_header(Painter& painter, const PaneView& pane) {
    const int height = painter.px(pane_header_height);
    Rect row{pane.area.x, pane.area.y - height, pane.area.width, height - painter.px(4)};
    if (painter.touch(row).pressed) {
        painter.actions.push_back({Command::select, static_cast<int>(pane.index)});
    }
    row = inset(row, 0, painter.px(1));
    if (!pane.letter.empty()) {
        const Rect chip = cut_left(row, row.height + painter.px(2));
        painter.fill(chip, pane.focused ? ink::accent : ink::raised, painter.px(3));
        painter.text(chip, pane.letter, Face::label, pane.focused ? ink::on_accent : ink::soft,
                     Align::centre);
        cut_left(row, painter.px(pane.takes_score ? 3 : 8));
    }
    // Beside its own letter: at the far end it would sit against the next pane's.
    if (pane.takes_score) {
        const Rect chip = cut_left(row, row.height + painter.px(8));
        painter.fill(chip, pane.score ? ink::text : ink::raised, painter.px(3));
        painter.text(chip, pane.score ? std::to_string(*pane.score) : "–", Face::strong,
                     pane.score ? ink::on_accent : ink::faint, Align::centre);
        cut_left(row, painter.px(10));
    }
    painter.text_right(row, pane.detail, Face::tiny, ink::dim);
    for (const std::string& tag : pane.tags) painter.text_right(row, tag, Face::label, ink::soft);
    if (pane.marked)
        painter.text_left(row, pane.note.empty() ? "marked" : pane.note, Face::small, ink::accent);
    painter.text_left(row, pane.caption, Face::small, pane.focused ? ink::text : ink::soft);
}

void draw_box(Painter& painter, const PaneView& pane, Region box) {
    painter.clip_to(pane.area);
    painter.outline(pixels_of(box, pane.picture), ink::accent, painter.px(1.5));
    painter.end_clip();
}

void follow_pointer(Painter& painter, const PaneView& pane, std::optional<int> wipe_x) {
    const Touch pointer = painter.touch(pane.area);
    const auto index = static_cast<int>(pane.index);
    if (pointer.pressed) painter.actions.push_back({Command::select, index});
    if (pane.picture.empty()) return;
    if (pointer.wheel != 0) {
        painter.actions.push_back({Command::zoom_at, index, {pointer.x, pointer.y, pointer.wheel}});
    }
    if (pointer.shift && (pointer.held || pointer.released)) {
        const Region box = pointer.dragged_over(pane.picture);
        draw_box(painter, pane, box);
        if (pointer.released && box.width * box.height > 0) {
            painter.actions.push_back({Command::box, index, box});
        }
    } else if (pointer.held && (pointer.moved_x != 0 || pointer.moved_y != 0)) {
        // A drag that starts on the wipe moves it, as does any drag when there is nothing to pan.
        const bool on_wipe =
            wipe_x && (pane.picture.width <= pane.area.width ||
                       std::abs(pointer.x - pointer.moved_x - *wipe_x) < painter.px(24));
        painter.actions.push_back(
            on_wipe ? Action{Command::wipe_to, index, {(pointer.x - pane.area.x) / pane.area.width}}
                    : Action{Command::pan, index, {pointer.moved_x, pointer.moved_y}});
    }
}

}  // namespace

ViewerLayout ViewerLayout::of(const Metrics& metrics, bool scoring) {
    ViewerLayout layout;
    Rect rest = metrics.all();
    if (scoring) {
        layout.top = cut_top(rest, metrics.px(axis_bar_height));
        layout.side = cut_right(rest, metrics.px(330));
    }
    layout.controls = cut_bottom(rest, metrics.px(38));
    layout.timeline = cut_bottom(rest, metrics.px(56));
    layout.stage = inset(rest, metrics.px(10), metrics.px(6));
    return layout;
}

void draw_stage(Painter& painter, const StageView& view) {
    painter.text(view.area, view.waiting, Face::body, ink::dim, Align::centre);
    for (const PaneView& pane : view.panes) {
        if (pane.picture.width < pane.area.width || pane.picture.height < pane.area.height) {
            painter.backdrop(pane.area, shade::well);
        }
        draw_header(painter, pane);
        follow_pointer(painter, pane, view.wipe_x);
        const int edge = painter.px(2);
        if (pane.focused && view.panes.size() > 1) {
            painter.fill({pane.area.x, pane.area.bottom() + edge / 2, pane.area.width, edge},
                         ink::accent);
        }
        if (pane.box) draw_box(painter, pane, *pane.box);
        if (view.wipe_x)
            painter.fill({*view.wipe_x, pane.area.y, 1, pane.area.height}, ink::accent);
        if (pane.error.empty()) continue;
        Rect words = inset(pane.area, painter.px(24), 0);
        cut_top(words, (words.height - painter.height_of(pane.error, Face::body, words.width)) / 2);
        painter.paragraph(words, pane.error, Face::body, ink::soft);
    }
}

}  // namespace clipjury::ui
