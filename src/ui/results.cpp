#include "ui/results.hpp"

#include <fmt/format.h>

#include "ui/page.hpp"

namespace clipjury::ui {
namespace {

void heading(Painter& painter, Rect& column, std::string_view words) {
    cut_top(column, painter.px(20));
    painter.text(cut_top(column, painter.px(26)), words, Face::label, ink::dim);
}

}  // namespace

ResultsLayout draw_results(Painter& painter, Rect area, const ResultsView& view) {
    const Scorecard& card = *view.card;
    painter.clip_to(area);
    Rect column =
        centred({std::min(painter.px(1320), area.width - painter.px(64)), area.height}, area);
    column.y -= view.scroll;
    const int top = column.y;
    cut_top(column, painter.px(22));
    painter.paragraph(column, card.title, Face::label, ink::dim, 2);
    for (const std::string& label : card.labels)
        painter.paragraph(column, label, Face::label, ink::accent, 2);
    painter.paragraph(column, card.verdict.headline, Face::hero, ink::text, 6);
    Rect verdict = column;
    verdict.width = std::min(verdict.width, painter.px(900));
    painter.paragraph(verdict, fmt::format("{}", fmt::join(card.verdict.sentences, " ")),
                      Face::body, ink::soft);
    cut_top(column, verdict.y - column.y);
    cut_top(column, painter.px(16));
    draw_score_table(painter, column, card);

    ResultsLayout layout;
    Rect left = cut_left(column, card.ranked() ? column.width * 9 / 20 : 0);
    if (card.ranked()) {
        cut_left(column, painter.px(44));
        heading(painter, left, "TOTAL ON EACH PROMPT");
        layout.selected = draw_heat_map(painter, left, card, view.selected);
    }
    if (card.ranked() && std::ranges::any_of(card.models, [](const auto& model) {
            return model.cost_per_usable_clip && model.shared_score;
        })) {
        heading(painter, left, "SCORE AGAINST COST PER USABLE CLIP");
        draw_cost_plot(painter, left, card);
    }
    if (!card.notes.empty()) heading(painter, column, "NOTES");
    for (const std::string& note : card.notes) draw_bullet(painter, column, note, Face::small);
    if (card.raters.size() > 1) {
        heading(painter, column, "AGREEMENT BETWEEN RATERS");
        for (const AxisAgreement& axis : card.agreement) {
            const std::string alpha =
                axis.alpha_ordinal ? fmt::format(" (alpha {:.2f})", *axis.alpha_ordinal) : "";
            draw_bullet(
                painter, column,
                fmt::format("{}{}: {}", card.axes[axis.axis].axis.name, alpha, axis.reading),
                Face::small);
        }
    }
    const double wheel = painter.touch(area).wheel;
    if (wheel != 0) painter.actions.push_back({Command::scroll, nearest(-wheel * painter.px(60))});
    layout.height = std::max(left.y, column.y) + painter.px(24) - top;
    if (layout.height > area.height) {
        painter.fill(
            {area.right() - painter.px(8), area.y + view.scroll * area.height / layout.height,
             painter.px(4), area.height * area.height / layout.height},
            ink::faint, painter.px(2));
    }
    painter.end_clip();
    return layout;
}

}  // namespace clipjury::ui
