#include "ui/scoring_panels.hpp"

#include <fmt/core.h>

namespace clipjury::ui {
namespace {

constexpr double anchor_indent = 30;
constexpr double anchor_padding = 4;

int anchor_height(Painter& painter, const std::string& sentence, Face face, int width) {
    return painter.height_of(sentence, face, width - painter.px(anchor_indent)) +
           2 * painter.px(anchor_padding);
}

int axis_height(Painter& painter, const Axis& axis, Face face, int width) {
    int height = painter.height_of(axis.name, Face::strong, width) +
                 painter.height_of(axis.question, face, width) + painter.px(10);
    for (const std::string& anchor : axis.anchors)
        height += anchor_height(painter, anchor, face, width);
    return height;
}

void draw_numbered(Painter& painter, Rect row, int score, const std::string& sentence, Face face,
                   bool chosen, bool allowed) {
    row = inset(row, 0, painter.px(anchor_padding));
    const int side = painter.line_height(face) + painter.px(2);
    const Rect chip{row.x, row.y - painter.px(1), side, side};
    if (allowed) painter.fill(chip, chosen ? ink::text : ink::hover, painter.px(3));
    painter.text(chip, std::to_string(score), Face::label,
                 chosen    ? ink::on_accent
                 : allowed ? ink::text
                           : ink::dim,
                 Align::centre);
    cut_left(row, painter.px(anchor_indent));
    painter.paragraph(row, sentence, face, allowed ? ink::text : ink::dim);
}

int draw_prompt(Painter& painter, Rect area, const AnchorsView& view, Face face) {
    const std::vector<std::string> lines = painter.wrap(view.prompt, face, area.width);
    const int room = std::max(1, area.height / painter.line_height(face));
    const int overflow = std::max(0, static_cast<int>(lines.size()) - room);
    const int first = std::clamp(view.prompt_scroll, 0, overflow);
    if (overflow > 0) {
        const double wheel = painter.touch(area).wheel;
        if (wheel != 0) painter.actions.push_back({Command::scroll, wheel > 0 ? -2 : 2});
        const int all = static_cast<int>(lines.size());
        painter.fill({area.right() + painter.px(6), area.y + area.height * first / all,
                      painter.px(3), area.height * room / all},
                     ink::dim);
    }
    for (int i = first; i < std::min(first + room, static_cast<int>(lines.size())); ++i) {
        painter.text(cut_top(area, painter.line_height(face)), lines[static_cast<std::size_t>(i)],
                     face, ink::text);
    }
    return overflow;
}

}  // namespace

void draw_axis_bar(Painter& painter, Rect area, const AxisBarView& view) {
    painter.backdrop(area, shade::panel);
    painter.backdrop({area.x, area.bottom() - 1, area.width, 1}, 44);
    Rect row = inset(area, painter.px(14), 0);
    painter.text_right(row, view.progress, Face::small, ink::soft, 16);
    if (view.synthetic) painter.text_right(row, "SYNTHETIC DEMO", Face::label, ink::dim, 16);

    int needed = 0;
    for (const std::string& name : view.axes)
        needed += painter.width_of(name, Face::strong) + painter.px(48);
    for (std::size_t i = 0; i < view.axes.size(); ++i) {
        const bool current = i == view.current;
        if (i > 0) painter.text_left(row, "›", Face::body, ink::faint, 12);
        const int from = row.x;
        // With many axes, only the current one has room for its name.
        const std::string name = current || needed <= area.width * 3 / 4 ? "  " + view.axes[i] : "";
        painter.text_left(row, fmt::format("{}{}", i + 1, name),
                          current ? Face::strong : Face::body, current ? ink::text : ink::dim, 12);
        if (!current) continue;
        painter.fill(
            {from, area.bottom() - painter.px(2), row.x - from - painter.px(12), painter.px(2)},
            ink::accent);
    }
}

void draw_anchor(Painter& painter, Rect& area, int score, const std::string& sentence, Face face) {
    draw_numbered(painter, cut_top(area, anchor_height(painter, sentence, face, area.width)), score,
                  sentence, face, false, true);
}

AnchorsLayout draw_anchors(Painter& painter, Rect area, const AnchorsView& view) {
    painter.backdrop(area, shade::panel);
    painter.backdrop({area.x, area.y, 1, area.height}, 44);
    Rect rest = inset(area, painter.px(16), 0);
    cut_bottom(rest, painter.px(6));
    Rect buttons = cut_bottom(rest, painter.px(26));
    painter.button(buttons, Command::confirm, view.go_on, view.ready, Align::right);
    if (view.in_trial) painter.button(buttons, Command::undo, "Undo");
    cut_bottom(rest, painter.px(6));
    if (view.axis->stepping) {
        const Rect row = cut_bottom(rest, painter.px(22));
        const bool hovered = painter.hot_spot(row, Command::first_unseen);
        painter.text(row, view.stepping, Face::small,
                     view.allowed.back() ? ink::soft
                     : hovered           ? ink::text
                                         : ink::accent);
    }

    AnchorsLayout layout;
    cut_top(rest, painter.px(8));
    painter.text(cut_top(rest, painter.px(22)), "PROMPT", Face::label, ink::dim);
    if (view.has_reference) {
        layout.reference = cut_top(rest, painter.px(84));
        painter.hot_spot(layout.reference, Command::pin);
        cut_top(rest, painter.px(6));
    }
    // The largest type in which the prompt and all five anchors fit. After that the prompt scrolls.
    const int divider = painter.px(22);
    Face face = Face::tiny;
    for (const Face larger : {Face::small, Face::body}) {
        const int height = painter.height_of(view.prompt, larger, rest.width) + divider +
                           axis_height(painter, *view.axis, larger, rest.width);
        if (height <= rest.height) face = larger;
    }
    const int prompt_height = std::max(
        painter.line_height(face),
        std::min(painter.height_of(view.prompt, face, rest.width),
                 rest.height - divider - axis_height(painter, *view.axis, face, rest.width)));
    layout.prompt_overflow = draw_prompt(painter, cut_top(rest, prompt_height), view, face);
    painter.fill({rest.x, cut_top(rest, divider).y + divider / 2, rest.width, 1}, ink::line);

    painter.paragraph(rest, view.axis->name, Face::strong, ink::text, 2);
    painter.paragraph(rest, view.axis->question, face, ink::soft, 8);
    for (int score = lowest_score; score <= highest_score; ++score) {
        const auto i = static_cast<std::size_t>(score - 1);
        const Rect row =
            cut_top(rest, anchor_height(painter, view.axis->anchors[i], face, rest.width));
        if (painter.hot_spot(row, Command::score, score) || view.score == score) {
            painter.fill(inset(row, -painter.px(6), 0), ink::raised, painter.px(4));
        }
        draw_numbered(painter, row, score, view.axis->anchors[i], face, view.score == score,
                      view.allowed[i]);
    }
    return layout;
}

}  // namespace clipjury::ui
