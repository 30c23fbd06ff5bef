#include "screens/viewing/transport_bar.hpp"

#include <fmt/core.h>

#include <array>
#include <numeric>

#include "ui/widgets.hpp"

namespace clipjury {
namespace {

void transport_button(ui::Painter& painter, ui::Command command, bool moving) {
    using enum ui::Command;
    ImGui::PushID(static_cast<int>(command));
    ImGui::PushStyleColor(ImGuiCol_Button, command == play ? ui::ink::raised : 0);
    if (ImGui::Button("", {painter.pxf(command == play ? 36 : 26), 0})) painter.post(command);
    ImGui::PopStyleColor();
    ImGui::PopID();
    const Rect area = ui::last_item();
    ui::command_tooltip(painter, command);
    ImGui::SameLine(0, painter.pxf(2));

    const double x = area.x + area.width / 2.0;
    const double y = area.y + area.height / 2.0;
    const double r = painter.px(command == play ? 6 : 5);
    const double way = command == first_stop || command == step_back ? -1 : 1;
    const ui::Ink ink = command == play ? ui::ink::text : ui::ink::soft;
    const auto bar = [&](double at, double width) {
        painter.fill({nearest(at - width / 2), nearest(y - r), nearest(width), nearest(2 * r)},
                     ink);
    };
    const auto arrow = [&](double from, double to) {
        painter.triangle({x + way * from, y + way * r}, {x + way * from, y - way * r},
                         {x + way * to, y}, ink);
    };
    if (command == play && moving) {
        bar(x - r / 2, r / 2);
        bar(x + r / 2, r / 2);
    } else if (command == play) {
        arrow(-0.7 * r, r);
    } else if (command == first_stop || command == last_stop) {
        arrow(-r, 0.6 * r);
        bar(x + way * r, r / 2.5);
    } else {
        bar(x - way * 0.8 * r, r / 2.5);
        arrow(-0.3 * r, 1.2 * r);
    }
}

void draw_speed(ui::Painter& painter, const Transport& transport) {
    const bool reversed = transport.motion() == Motion::playing && transport.backwards();
    const std::string speed = fmt::format("{}{}×{}###speed", reversed ? "−" : "", transport.speed(),
                                          transport.has_loop_range() ? "  loop" : "");
    if (ui::button(painter, speed.c_str(), ui::Emphasis::quiet)) ImGui::OpenPopup("speed");
    ui::tooltip(painter, "Speed and loop");
    if (ImGui::BeginPopup("speed")) {
        using enum ui::Command;
        for (const ui::Command command : {slower, faster, shuttle_back, loop_in, loop_out})
            ui::command_item(painter, command);
        ImGui::EndPopup();
    }
    ImGui::SameLine();
}

void draw_clock(ui::Painter& painter, const Transport& transport, ClockStyle clock,
                const std::string& time) {
    const Stops& stops = transport.stops();
    Rect row = ui::room_left();
    const int from = row.x;
    ui::cut_left(row, painter.px(10));
    ui::cut_left(row, painter.figures(row, time, ui::Face::strong, ui::ink::text));
    if (clock == ClockStyle::exact) {
        const auto counter = [&](int step) {
            return fmt::format("step {} / {}", step, stops.count());
        };
        ui::cut_left(row, painter.px(14));
        painter.figures(row, counter(transport.stop().value + 1), ui::Face::small, ui::ink::soft);
        ui::cut_left(row,
                     painter.width_of(counter(stops.count()), ui::Face::small) + painter.px(6));
    }
    ImGui::Dummy({static_cast<float>(row.x - from), 0});
    ImGui::SameLine();
}

std::vector<ui::CommandButton> tools_of(const ui::Painter& painter, const Viewer& viewer) {
    using ui::Command;
    constexpr std::array modes{"Grid", "Solo", "Wipe", "Difference", "Onion skin"};
    const ViewState& view = viewer.view();
    const SoundOutput& sound = viewer.playback().sound;
    const bool inspecting = viewer.player().shown()->motion() == Motion::inspecting;
    const auto lit = [](bool on) { return on ? ui::Emphasis::primary : ui::Emphasis::plain; };
    std::vector<ui::CommandButton> tools{
        {Command::mute,
         sound.missing() ? "No sound"
         : sound.muted   ? "Muted"
                         : "Sound",
         lit(sound.muted)},
        {view.zoom.fits() ? Command::actual_size : Command::fit,
         view.zoom.fits() ? "1:1" : fmt::format("{:.1f}×", view.zoom.scale),
         lit(!view.zoom.fits())},
        {Command::next_view,
         view.pinned != Pinned::nothing ? "Pinned" : modes.at(static_cast<std::size_t>(view.mode))},
        {Command::inspect, "Inspect", lit(inspecting)}};
    if (ui::find_command(Command::mark, painter.context()) != nullptr)
        tools.push_back({Command::mark, "Mark"});
    return tools;
}

}  // namespace

void draw_transport_bar(ui::Painter& painter, Rect area, const Viewer& viewer, ClockStyle clock,
                        const std::string& time) {
    const ui::Panel bar(painter, "transport", area, {ui::shade::panel, {10, 6}, false});
    const Transport* transport = viewer.player().shown();
    if (transport == nullptr) return;
    const ui::InFace face(painter, ui::Face::small);
    using enum ui::Command;
    for (const ui::Command command : {first_stop, step_back, play, step_forward, last_stop})
        transport_button(painter, command, transport->motion() != Motion::paused);
    draw_clock(painter, *transport, clock, time);
    draw_speed(painter, *transport);

    // In a narrow window the first tools give way. The menus still have them.
    std::vector<ui::CommandButton> tools = tools_of(painter, viewer);
    const auto needs = [&] {
        return std::accumulate(tools.begin(), tools.end(), 0,
                               [&](int sum, const ui::CommandButton& tool) {
                                   return sum + ui::width_of(painter, tool) + painter.px(8);
                               });
    };
    Rect room = ui::room_left();
    while (!tools.empty() && needs() > room.width) tools.erase(tools.begin());
    ui::cut_right(room, needs());
    if (viewer.waiting()) {
        painter.text(room, viewer.player().jumping() ? "Finding the frame…" : "Decoding…",
                     ui::Face::small, ui::ink::accent);
    }
    if (!tools.empty()) ui::command_buttons_right(painter, tools);
}

}  // namespace clipjury
