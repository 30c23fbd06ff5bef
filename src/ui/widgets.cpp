#include "ui/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "core/text.hpp"
#include "shims/imgui.hpp"

namespace clipjury::ui {
namespace {

constexpr Time tooltip_delay = std::chrono::milliseconds(450);

// Takes that room in ImGui's flow, and gives its place.
Rect take_room(Size size) {
    ImGui::Dummy(to_imgui(size));
    return last_item();
}

void push_emphasis(Emphasis emphasis) {
    const bool primary = emphasis == Emphasis::primary;
    ImGui::PushStyleColor(ImGuiCol_Text, primary ? ink::on_accent : ink::text);
    ImGui::PushStyleColor(ImGuiCol_Button, primary                       ? ink::accent
                                           : emphasis == Emphasis::quiet ? 0
                                                                         : ink::raised);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, primary ? rgb(250, 196, 108) : ink::hover);
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, primary ? rgb(208, 150, 56) : ink::faint);
}

std::string key_hint(const Painter& painter, Command command) {
    const CommandInfo* info = find_command(command, painter.context());
    return info != nullptr ? keys_of(*info) : "";
}

}  // namespace

void label(Painter& painter, std::string_view text, Face face, Ink ink, Align align) {
    const int room = std::max(1, room_left().width);
    const int width = painter.width_of(text, face);
    // Beside a button or a field, it sits on their line.
    const int height = std::max(painter.line_height(face), nearest(shims::line_height_so_far()));
    const Rect area = take_room({align == Align::left ? std::min(width, room) : room, height});
    if (ImGui::IsItemVisible()) painter.text(area, text, face, ink, align);
    if (width > room) tooltip(painter, text);
}

void paragraph(Painter& painter, std::string_view text, Face face, Ink ink) {
    if (text.empty()) return;
    const int width = std::max(1, room_left().width);
    const Rect area = take_room({width, painter.height_of(text, face, width)});
    if (ImGui::IsItemVisible()) painter.wrapped(area, text, face, ink);
}

void bullet(Painter& painter, std::string_view text, Face face) {
    const Rect at = room_left();
    painter.dot({at.x + painter.px(3) + 0.0, at.y + painter.line_height(face) / 2.0}, painter.px(2),
                ink::faint);
    ImGui::Indent(painter.pxf(14));
    paragraph(painter, text, face);
    ImGui::Unindent(painter.pxf(14));
}

void caption(Painter& painter, std::string_view text) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, painter.pxf(2)});
    const Rect area =
        take_room({painter.width_of(text, Face::tiny), painter.line_height(Face::tiny)});
    painter.text(area, text, Face::tiny, ink::dim);
    ImGui::PopStyleVar();
}

void heading(Painter& painter, std::string_view text) {
    space(painter, 6);
    label(painter, text, Face::strong);
}

void space(Painter& painter, double height) { ImGui::Dummy({0, painter.pxf(height)}); }

void tooltip(Painter& painter, std::string_view text) {
    if (text.empty() || ImGui::IsAnyItemActive() ||
        !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
        return;
    Toolkit& toolkit = painter.toolkit();
    const Rect item = last_item();
    if (toolkit.resting.item != item || toolkit.resting.layout < toolkit.layouts() - 1)
        toolkit.resting = {item, toolkit.now()};
    toolkit.resting.layout = toolkit.layouts();
    if (const Time left = toolkit.resting.since + tooltip_delay - toolkit.now(); left > Time{}) {
        painter.wake_in = left;
        return;
    }
    const int width = std::min(painter.width_of(text, Face::small) + 1, painter.px(420));
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {painter.pxf(9), painter.pxf(6)});
    ImGui::BeginTooltip();
    painter.wrapped(take_room({width, painter.height_of(text, Face::small, width)}), text,
                    Face::small, ink::text);
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

bool button(Painter& /*painter*/, const char* text, Emphasis emphasis) {
    push_emphasis(emphasis);
    const bool pressed = ImGui::Button(text);
    ImGui::PopStyleColor(4);
    return pressed;
}

int width_of(Painter& painter, const CommandButton& button) {
    const std::string keys = key_hint(painter, button.command);
    return nearest(ImGui::CalcTextSize(button.text.c_str()).x +
                   2 * ImGui::GetStyle().FramePadding.x) +
           (keys.empty() ? 0 : painter.width_of(keys, Face::tiny) + painter.px(8));
}

void command_button(Painter& painter, const CommandButton& button) {
    const bool enabled = painter.enabled(button.command);
    const bool primary = enabled && button.emphasis == Emphasis::primary;
    ImGui::BeginDisabled(!enabled);
    push_emphasis(enabled ? button.emphasis : Emphasis::plain);
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
    if (ImGui::Button(button.text.c_str(), {static_cast<float>(width_of(painter, button)), 0}))
        painter.post(button.command);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(4);
    ImGui::EndDisabled();
    painter.text(inset(last_item(), nearest(ImGui::GetStyle().FramePadding.x), 0),
                 key_hint(painter, button.command), Face::tiny,
                 primary   ? faded(ink::on_accent, 0.7)
                 : enabled ? ink::dim
                           : ink::faint,
                 Align::right);
    const CommandInfo* info = find_command(button.command, painter.context());
    if (info != nullptr && info->label != button.text && button.command != Command::confirm &&
        button.command != Command::back)
        tooltip(painter, info->label);
}

void command_buttons(Painter& painter, const std::vector<CommandButton>& buttons) {
    const int right = room_left().right();
    for (const CommandButton& button : buttons) {
        const int needs = nearest(ImGui::GetStyle().ItemSpacing.x) + width_of(painter, button);
        if (&button != buttons.data() && last_item().right() + needs <= right) ImGui::SameLine();
        command_button(painter, button);
    }
}

void large_command_buttons(Painter& painter, const std::vector<CommandButton>& buttons) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {painter.pxf(16), painter.pxf(10)});
    command_buttons(painter, buttons);
    ImGui::PopStyleVar();
}

void command_buttons_right(Painter& painter, const std::vector<CommandButton>& buttons) {
    Rect row = room_left();
    const int gap = nearest(ImGui::GetStyle().ItemSpacing.x);
    int total = -gap;
    for (const CommandButton& button : buttons) total += width_of(painter, button) + gap;
    place_at(cut_right(row, total));
    for (const CommandButton& button : buttons | std::views::reverse) {
        command_button(painter, button);
        if (&button != buttons.data()) ImGui::SameLine();
    }
}

void command_checkbox(Painter& painter, Command command, const char* text, bool ticked) {
    ImGui::BeginDisabled(!painter.enabled(command));
    if (ImGui::Checkbox(text, &ticked)) painter.post(command);
    ImGui::EndDisabled();
    ImGui::SameLine();
    label(painter, key_hint(painter, command), Face::tiny, ink::dim);
}

void command_item(Painter& painter, Command command, bool ticked) {
    const CommandInfo* info = find_command(command, painter.context());
    if (info != nullptr &&
        ImGui::MenuItem(info->label, keys_of(*info).c_str(), ticked, painter.enabled(command)))
        painter.post(command);
}

void command_tooltip(Painter& painter, Command command) {
    const CommandInfo* info = find_command(command, painter.context());
    if (info != nullptr && ImGui::IsItemHovered())
        tooltip(painter, info->chords.empty()
                             ? info->label
                             : fmt::format("{}  ({})", info->label, keys_of(*info)));
}

bool list_row(Painter& painter, int id, std::string_view text, std::string_view detail,
              bool selected) {
    ImGui::PushID(id);
    const bool clicked = ImGui::Selectable("", selected, 0, {0, painter.pxf(22)});
    ImGui::PopID();
    Rect row = inset(last_item(), painter.px(8), 0);
    painter.text_right(row, detail, Face::small, ink::dim);
    painter.text(row, text, Face::body, selected ? ink::text : ink::soft);
    return clicked;
}

bool whole_row(bool selected, int height) {
    ImGui::PushStyleColor(ImGuiCol_Header, grey(32));
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, grey(36));
    const bool clicked = ImGui::Selectable("##row", selected,
                                           ImGuiSelectableFlags_SpanAllColumns |
                                               ImGuiSelectableFlags_AllowDoubleClick |
                                               shims::selectable_may_be_overlapped,
                                           {0, static_cast<float>(height)});
    ImGui::PopStyleColor(2);
    return clicked;
}

std::optional<std::size_t> tab_strip(Painter& painter, Rect& area,
                                     std::span<const std::string> titles, std::size_t current) {
    const Panel strip(painter, "tabs", cut_top(area, painter.px(38)),
                      {shade::panel, {12, 0}, false});
    ImGui::SetCursorPosY(painter.pxf(38) - ImGui::GetFontSize() - 2 * painter.pxf(8));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {painter.pxf(16), painter.pxf(8)});
    std::optional<std::size_t> clicked;
    if (ImGui::BeginTabBar("tabs",
                           ImGuiTabBarFlags_FittingPolicyScroll | ImGuiTabBarFlags_NoTooltip)) {
        for (std::size_t i = 0; i < titles.size(); ++i) {
            // The title may be a user's, so it is drawn here and not by ImGui.
            const auto width = static_cast<float>(painter.width_of(titles[i], Face::body));
            const std::string blank(static_cast<std::size_t>(width / shims::advance_of(' ')), ' ');
            const bool open = ImGui::BeginTabItem(fmt::format("{}###{}", blank, i).c_str(), nullptr,
                                                  i == current ? ImGuiTabItemFlags_SetSelected : 0);
            Rect tab = last_item();
            if (ImGui::IsItemActivated() && i != current) clicked = i;
            painter.text(tab, titles[i], Face::body, i == current ? ink::text : ink::dim,
                         Align::centre);
            if (i == current) painter.fill(cut_bottom(tab, painter.px(2)), ink::accent);
            if (open) ImGui::EndTabItem();
        }
        ImGui::EndTabBar();
    }
    ImGui::PopStyleVar();
    return clicked;
}

void place_at(Rect area) {
    ImGui::SetCursorScreenPos({static_cast<float>(area.x), static_cast<float>(area.y)});
}

Panel::Panel(Painter& painter, const char* id, Rect area, const Look& look) {
    if (look.shade) painter.backdrop(area, *look.shade);
    place_at(area);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        {painter.pxf(look.padding.width), painter.pxf(look.padding.height)});
    shims::begin_padded_child(
        id, to_imgui(Size{std::max(1, area.width), std::max(1, area.height)}),
        look.sideways  ? ImGuiWindowFlags_HorizontalScrollbar
        : look.scrolls ? 0
                       : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
}

Panel::~Panel() { ImGui::EndChild(); }

Panel page(Painter& painter, const char* id, Rect area, double width, double height) {
    const int top = std::max(20, nearest((area.height / painter.metrics().scale - height) * 0.4));
    const int margin = std::max(24, nearest((area.width / painter.metrics().scale - width) / 2));
    return {painter, id, area, {.padding = {margin, top}}};
}

void footer(Painter& painter, Rect& area, const std::vector<CommandButton>& buttons,
            std::string_view hint) {
    const Rect strip = cut_bottom(area, footer_height(painter.metrics()));
    const Panel panel(painter, "footer", strip, {shade::panel, {16, 9}, false});
    Rect words = room_left();
    for (const CommandButton& button : buttons)
        cut_right(words, width_of(painter, button) + painter.px(10));
    painter.text(words, hint, Face::small, ink::dim);
    if (!buttons.empty()) command_buttons_right(painter, buttons);
}

Clipped::Clipped(Rect area) {
    ImGui::PushClipRect(to_imgui(Size{area.x, area.y}), to_imgui(Size{area.right(), area.bottom()}),
                        true);
}

Clipped::~Clipped() { ImGui::PopClipRect(); }

InFace::InFace(Painter& painter, Face face) {
    shims::push_font(painter.toolkit().fonts.font(face), painter.toolkit().fonts.size(face));
}

InFace::~InFace() { ImGui::PopFont(); }

}  // namespace clipjury::ui
