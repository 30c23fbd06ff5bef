#include "screens/scoring/axis_panels.hpp"

#include <algorithm>
#include <set>

#include "ui/widgets.hpp"

namespace clipjury {
namespace {

constexpr double anchor_indent = 32;
constexpr double anchor_padding = 2;
constexpr double tip_padding = 9;

void draw_tick(ui::Painter& painter, Rect area) {
    const double x = area.x + area.width / 3.0;
    const double y = area.y + area.height / 2.0;
    const double r = painter.px(4);
    painter.line({x - r, y}, {x, y + r}, ui::ink::dim, painter.px(1.5));
    painter.line({x, y + r}, {x + 1.7 * r, y - r}, ui::ink::dim, painter.px(1.5));
}

}  // namespace

std::vector<AxisId> axes_in_use(const Design& design) {
    std::set<AxisId> axes;
    for (const Item& item : design.items) {
        if (item.active) axes.insert(item.axis);
    }
    return {axes.begin(), axes.end()};
}

AxisBar::AxisBar(const Design& design, AxisId axis, std::string progress_words,
                 Progress progress_made)
    : words(std::move(progress_words)), progress(progress_made) {
    for (const AxisId id : axes_in_use(design)) {
        if (id == axis) current = names.size();
        names.push_back(design.axis(id).name);
    }
}

void AxisBar::draw(ui::Painter& painter, Rect& area) const {
    const Rect bar = cut_from(painter.metrics(), area);
    painter.backdrop(bar, ui::shade::panel);
    painter.backdrop({bar.x, bar.bottom() - 1, bar.width, 1}, ui::shade::edge);
    Rect row = ui::inset(bar, painter.px(14), 0);
    if (progress.total > 0) {
        Rect track = centred({painter.px(90), painter.px(4)}, ui::cut_right(row, painter.px(90)));
        painter.fill(track, ui::ink::hover, painter.px(2));
        track.width = track.width * progress.scored / progress.total;
        painter.fill(track, ui::ink::accent, painter.px(2));
        ui::cut_right(row, painter.px(12));
    }
    painter.text_right(row, words, ui::Face::small, ui::ink::soft, 16);

    int needed = 0;
    for (const std::string& name : names)
        needed += painter.width_of(name, ui::Face::small) + painter.px(46);
    const bool roomy = needed <= row.width;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) painter.text_left(row, "›", ui::Face::body, ui::ink::faint, 12);
        if (i < current) draw_tick(painter, ui::cut_left(row, painter.px(18)));
        const int from = row.x;
        // With many axes, only the current one has room for its name.
        painter.text_left(row, i == current || roomy ? names[i] : std::to_string(i + 1),
                          i == current ? ui::Face::strong : ui::Face::small,
                          i == current ? ui::ink::text : ui::ink::dim, 12);
        if (i == current)
            painter.fill(
                {from, bar.bottom() - painter.px(2), row.x - from - painter.px(12), painter.px(2)},
                ui::ink::accent);
    }
}

int anchor_height(ui::Painter& painter, std::string_view sentence, ui::Face face, int width) {
    return painter.height_of(sentence, face, width - painter.px(anchor_indent)) +
           2 * painter.px(anchor_padding);
}

bool draw_anchor(ui::Painter& painter, int score, std::string_view sentence,
                 const AnchorLook& look) {
    Rect row = ui::room_left();
    row.height = anchor_height(painter, sentence, look.face, row.width);
    bool clicked = false;
    if (look.clickable) {
        ImGui::PushID(score);
        clicked = ImGui::Selectable("", look.chosen, 0, {0, static_cast<float>(row.height)});
        ImGui::PopID();
    } else {
        ImGui::Dummy(ui::to_imgui(row.size()));
    }
    row = ui::inset(row, 0, painter.px(anchor_padding));
    const int side = painter.line_height(look.face) + painter.px(2);
    const Rect chip{row.x + painter.px(1), row.y - painter.px(1), side, side};
    if (look.allowed) painter.fill(chip, look.chosen ? ui::ink::text : ui::grey(76), painter.px(3));
    const ui::Ink ink = look.allowed ? ui::ink::text : ui::ink::dim;
    painter.text(chip, std::to_string(score), ui::Face::label,
                 look.chosen ? ui::ink::on_accent : ink, ui::Align::centre);
    ui::cut_left(row, painter.px(anchor_indent));
    painter.wrapped(row, sentence, look.face, ink);
    return clicked;
}

int tip_height(ui::Painter& painter, std::string_view words, int width) {
    const int padding = 2 * painter.px(tip_padding);
    return words.empty() ? 0 : painter.height_of(words, ui::Face::small, width - padding) + padding;
}

void draw_tip(ui::Painter& painter, std::string_view words) {
    if (words.empty()) return;
    Rect box = ui::room_left();
    box.height = tip_height(painter, words, box.width);
    ImGui::Dummy(ui::to_imgui(box.size()));
    painter.fill(box, ui::faded(ui::ink::accent, 0.14), painter.px(5));
    painter.wrapped(ui::inset(box, painter.px(tip_padding), painter.px(tip_padding)), words,
                    ui::Face::small, ui::ink::accent);
}

}  // namespace clipjury
