#include "screens/scoring/trial_panel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "screens/scoring/axis_panels.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

constexpr double target_width = 88;

int axis_height(Canvas& canvas, const Axis& axis, ui::Face face, int width) {
    const int gap = nearest(ImGui::GetStyle().ItemSpacing.y);
    int height = canvas.height_of(axis.name, ui::Face::strong, width - canvas.px(target_width)) +
                 canvas.height_of(axis.question, face, width) + 4 * gap + canvas.px(4);
    for (const std::string& anchor : axis.anchors)
        height += anchor_height(canvas, anchor, face, width) + gap;
    return height;
}

void draw_heading(Canvas& canvas, const TrialPanel& panel) {
    Rect name = ui::room_left();
    Rect target = ui::cut_right(name, canvas.px(target_width));
    name.height = canvas.height_of(panel.axis->name, ui::Face::strong, name.width);
    ImGui::Dummy(ui::to_imgui(name.size()));
    canvas.wrapped(name, panel.axis->name, ui::Face::strong, ui::ink::text);
    target.height = canvas.line_height(ui::Face::strong);
    ui::cut_left(target, canvas.px(6));
    canvas.fill(target, ui::ink::accent, canvas.px(4));
    canvas.text(target, panel.target, ui::Face::label, ui::ink::on_accent, ui::Align::centre);
}

void draw_reference(Canvas& canvas, StillPreview& reference, double height) {
    Rect area = ui::room_left();
    area.height = canvas.px(height);
    if (ImGui::InvisibleButton("reference", ui::to_imgui(area.size())))
        canvas.post(ui::Command::pin);
    ui::command_tooltip(canvas, ui::Command::pin);
    canvas.picture(reference.fitted(area));
}

void draw_prompt(Canvas& canvas, const TrialPanel& panel, ui::Face face, int height) {
    Rect area = ui::room_left();
    area.height = height;
    const ui::Panel box(canvas, "prompt", area, {.padding = {}});
    ui::paragraph(canvas, panel.prompt, face, ui::ink::text);
    if (!panel.scroll_prompt) return;
    const bool at_end = ImGui::GetScrollY() >= ImGui::GetScrollMaxY();
    ImGui::SetScrollY(at_end ? 0
                             : ImGui::GetScrollY() +
                                   static_cast<float>(std::max(canvas.line_height(face),
                                                               height - canvas.line_height(face))));
}

void draw_way_on(Canvas& canvas, Rect& area, const TrialPanel& panel) {
    const int width = area.width - 2 * canvas.px(16);
    const int gap = nearest(ImGui::GetStyle().ItemSpacing.y);
    const int stepping = panel.axis->stepping ? canvas.line_height(ui::Face::small) + gap : 0;
    const int tip = panel.tip.empty() ? 0 : tip_height(canvas, panel.tip, width) + gap;
    const Rect strip =
        ui::cut_bottom(area, nearest(ImGui::GetFrameHeight()) + stepping + tip + 2 * canvas.px(6));
    const ui::Panel box(canvas, "way on", strip, {.padding = {16, 6}, .scrolls = false});
    draw_tip(canvas, panel.tip);
    if (panel.axis->stepping)
        ui::label(canvas, panel.stepping, ui::Face::small,
                  panel.allowed.back() ? ui::ink::soft : ui::ink::accent);
    if (canvas.context() & ui::in_trial) {
        ui::command_button(canvas, {ui::Command::undo, "Undo"});
        ImGui::SameLine();
    }
    ui::command_buttons_right(canvas,
                              {{ui::Command::confirm, panel.go_on,
                                panel.complete ? ui::Emphasis::primary : ui::Emphasis::plain}});
}

}  // namespace

TrialAreas TrialAreas::of(const ui::Metrics& metrics) {
    Rect area = metrics.body();
    AxisBar::cut_from(metrics, area);
    const Rect side = ui::cut_right(area, std::min(metrics.px(330), area.width * 31 / 100));
    return {area, side};
}

void draw_trial_panel(Canvas& canvas, Rect area, const TrialPanel& panel) {
    canvas.backdrop(area, ui::shade::panel);
    canvas.backdrop({area.x, area.y, 1, area.height}, ui::shade::edge);
    draw_way_on(canvas, area, panel);
    const ui::Panel side(canvas, "anchors", area, {.padding = {16, 10}});
    ui::caption(canvas, "Prompt");
    if (panel.reference != nullptr) draw_reference(canvas, *panel.reference, 84);

    // The largest type in which the prompt and all five anchors fit. After that the prompt scrolls.
    const Rect room = ui::room_left();
    const auto left_for_prompt = [&](ui::Face face) {
        return room.height - axis_height(canvas, *panel.axis, face, room.width);
    };
    ui::Face face = ui::Face::tiny;
    for (const ui::Face larger : {ui::Face::small, ui::Face::body}) {
        if (canvas.height_of(panel.prompt, larger, room.width) <= left_for_prompt(larger))
            face = larger;
    }
    const int whole = canvas.height_of(panel.prompt, face, room.width);
    draw_prompt(canvas, panel, face,
                std::min(whole, std::max(3 * canvas.line_height(face), left_for_prompt(face))));

    ui::space(canvas, 0);
    ImGui::Separator();
    draw_heading(canvas, panel);
    ui::paragraph(canvas, panel.axis->question, face);
    for (int score = lowest_score; score <= highest_score; ++score) {
        const auto i = static_cast<std::size_t>(score - lowest_score);
        if (draw_anchor(canvas, score, panel.axis->anchors[i],
                        {face, true, panel.score == score, panel.allowed[i]}))
            canvas.post(ui::command_for_score(score));
    }
}

void draw_pick_panel(Canvas& canvas, Rect area, const TrialPanel& panel, std::size_t panes) {
    canvas.backdrop(area, ui::shade::panel);
    canvas.backdrop({area.x, area.y, 1, area.height}, ui::shade::edge);
    {
        const Rect strip =
            ui::cut_bottom(area, nearest(ImGui::GetFrameHeight()) + 2 * canvas.px(6));
        const ui::Panel box(canvas, "way out", strip, {.padding = {16, 6}, .scrolls = false});
        ui::command_button(canvas, {ui::Command::undo, "Undo"});
        ImGui::SameLine();
        ui::command_buttons_right(canvas, {{ui::Command::back, "Stop"}});
    }
    const ui::Panel side(canvas, "question", area, {.padding = {16, 10}});
    ui::paragraph(canvas, fmt::format("Press 1 {} {}, or click Best above a clip.",
                                      panes == 2 ? "or" : "to", panes));
    ui::command_buttons(canvas, {{ui::Command::no_difference, "No difference"}});
    ui::space(canvas, 0);
    ImGui::Separator();
    ui::caption(canvas, "Prompt");
    if (panel.reference != nullptr) draw_reference(canvas, *panel.reference, 180);
    draw_prompt(canvas, panel, ui::Face::body, std::max(1, ui::room_left().height));
}

}  // namespace clipjury
