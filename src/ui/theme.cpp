#include "ui/theme.hpp"

#include <imgui.h>

#include <initializer_list>

namespace clipjury::ui {

void apply_style(double scale) {
    ImGuiStyle style;
    style.WindowPadding = {10, 8};
    style.FramePadding = {10, 5};
    style.ItemSpacing = {8, 6};
    style.ItemInnerSpacing = {7, 4};
    style.CellPadding = {8, 4};
    style.ScrollbarSize = 11;
    style.GrabMinSize = 12;
    style.WindowRounding = 7;
    style.FrameRounding = style.PopupRounding = style.TabRounding = style.GrabRounding = 4;
    style.ScaleAllSizes(static_cast<float>(scale));
    style.DisabledAlpha = 0.4F;

    const auto paint = [&](Ink colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    paint(grey(70), {ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
    paint(ink::text, {ImGuiCol_Text});
    paint(ink::dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    paint(grey(34), {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint(0, {ImGuiCol_ChildBg, ImGuiCol_MenuBarBg, ImGuiCol_ScrollbarBg, ImGuiCol_TableRowBg,
              ImGuiCol_Tab});
    paint(ink::raised, {ImGuiCol_Button, ImGuiCol_FrameBg});
    paint(grey(56), {ImGuiCol_Header, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive,
                     ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    paint(ink::hover, {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
    paint(ink::faint, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrabHovered,
                       ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive});
    paint(ink::line, {ImGuiCol_Separator, ImGuiCol_TableBorderStrong});
    paint(grey(40), {ImGuiCol_TableBorderLight});
    paint(grey(shade::panel), {ImGuiCol_TableHeaderBg});
    paint(faded(ink::text, 0.03), {ImGuiCol_TableRowBgAlt});
    paint(ink::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
                        ImGuiCol_PlotHistogram, ImGuiCol_NavHighlight, ImGuiCol_DragDropTarget});
    paint(faded(ink::accent, 0.35), {ImGuiCol_TextSelectedBg});
    paint(faded(grey(0), 0.6), {ImGuiCol_ModalWindowDimBg});
    ImGui::GetStyle() = style;
}

}  // namespace clipjury::ui
