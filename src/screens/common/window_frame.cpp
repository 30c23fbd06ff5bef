#include "screens/common/window_frame.hpp"

#include <algorithm>
#include <array>

#include "ui/widgets.hpp"

namespace clipjury {
namespace {

constexpr std::array menus{"File", "Edit",    "Study",    "Clips", "Raters",  "Masks", "Score",
                           "View", "Picture", "Playback", "Marks", "Measure", "Help"};

void draw_menu(Canvas& canvas, const char* menu) {
    const auto belongs = [&](const ui::CommandInfo& info) {
        return info.menu == menu && (info.contexts & canvas.context()) != 0;
    };
    if (std::ranges::none_of(ui::command_table(), belongs) || !ImGui::BeginMenu(menu)) return;
    bool first = true;
    for (const ui::CommandInfo& info : ui::command_table()) {
        if (!belongs(info)) continue;
        if (!std::exchange(first, false) && info.starts_group) ImGui::Separator();
        ui::command_item(canvas, info.command, canvas.screen->ticked(info.command));
    }
    ImGui::EndMenu();
}

// Gives where its menus end.
int draw_menu_bar(Canvas& canvas) {
    Rect bar{0, 0, canvas.metrics().window.width, canvas.metrics().menu_height()};
    canvas.scene.backdrops.emplace_back(bar, ui::shade::panel);
    canvas.scene.backdrops.emplace_back(Rect{0, bar.height - 1, bar.width, 1}, ui::shade::edge);
    if (!ImGui::BeginMenuBar()) return 0;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {canvas.pxf(12), canvas.pxf(7)});
    ImGui::SetCursorPosX(canvas.pxf(10));
    for (const char* menu : menus) draw_menu(canvas, menu);
    ImGui::PopStyleVar();
    const int end = ui::room_left().x;
    ui::cut_left(bar, end);
    canvas.text(ui::inset(bar, canvas.px(14), 0), canvas.screen->status(), ui::Face::small,
                ui::ink::dim, ui::Align::right);
    ImGui::EndMenuBar();
    return end;
}

// At the top, where it covers no picture and no control.
void draw_notice(Canvas& canvas, std::string_view notice, int menus_end) {
    const int window = canvas.metrics().window.width;
    const Size padding{canvas.px(12), canvas.px(4)};
    const int width = std::min({canvas.width_of(notice, ui::Face::small) + 1, canvas.px(760),
                                window - menus_end - 4 * padding.width});
    const Size box{width + 2 * padding.width,
                   canvas.height_of(notice, ui::Face::small, width) + 2 * padding.height};
    const Rect area{std::max(menus_end + padding.width, (window - box.width) / 2), 0, box.width,
                    box.height};
    const ui::OverAll over_all(canvas);
    canvas.fill(area, ui::ink::accent, canvas.px(4));
    canvas.wrapped(ui::inset(area, padding.width, padding.height), notice, ui::Face::small,
                   ui::ink::on_accent);
}

// True if a list of the dialog's is open.
bool draw_dialog(Canvas& canvas, Screen* dialog) {
    constexpr const char* id = "dialog";
    const Size window = canvas.metrics().window;
    const double width = dialog != nullptr ? *dialog->dialog_width() : 0;
    if (width > 0 && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
    if (!ImGui::IsPopupOpen(id)) return false;
    const auto across =
        static_cast<float>(std::min(canvas.px(width), window.width - canvas.px(16)));
    ImGui::SetNextWindowPos(ui::to_imgui(ui::Point{window.width / 2.0, window.height * 0.47}),
                            ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({across, 0},
                                        {across, static_cast<float>(window.height) * 0.92F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {canvas.pxf(22), canvas.pxf(18)});
    const bool open = ImGui::BeginPopupModal(
        id, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    if (!open) return false;
    if (width > 0) {
        canvas.screen = dialog;
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {canvas.pxf(8), canvas.pxf(9)});
        dialog->draw(canvas, ui::room_left());
        ImGui::PopStyleVar();
    } else {
        ImGui::CloseCurrentPopup();
    }
    const bool list_open = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
    ImGui::EndPopup();
    return list_open;
}

}  // namespace

bool draw_window(Canvas& canvas, const WindowContent& content) {
    const ui::Metrics& metrics = canvas.metrics();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ui::to_imgui(metrics.window));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("clipjury", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(3);
    canvas.screen = &content.screen;
    const int menus_end = draw_menu_bar(canvas);
    content.screen.draw(canvas, metrics.body());
    bool list_open =
        content.dialog == nullptr && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
    if (content.dialog != nullptr) canvas.posted.clear();
    list_open |= draw_dialog(canvas, content.dialog);
    if (!content.notice.empty()) draw_notice(canvas, content.notice, menus_end);
    ImGui::End();
    return list_open;
}

}  // namespace clipjury
