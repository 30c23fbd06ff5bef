#include "ui/text_field.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "shims/imgui.hpp"
#include "ui/soft_wrap.hpp"
#include "ui/widgets.hpp"

namespace clipjury::ui {
namespace {

constexpr std::size_t room_to_type = 80'000;  // Bytes.
constexpr std::size_t short_answer = 60;      // It is selected whole, to be typed over.

// One field in one layout.
struct Editing {
    Toolkit& toolkit;
    FieldEdit& edit;
    float wrap_width = 0;  // 0 for one line.
    bool just_focused = false;

    void show() {
        std::u32string shown = edit.text;
        for (char32_t& code : shown) {
            const bool control = code < U' ' && (code != U'\n' || wrap_width == 0);
            code = control ? U' ' : toolkit.fonts.stand_in(code);
        }
        const auto advance = [](char32_t code) {
            return shims::advance_of(static_cast<ImWchar>(code));
        };
        edit.shown =
            wrap_width > 0 ? soft_wrapped(std::move(shown), wrap_width, advance) : std::move(shown);
    }

    void follow(ImGuiInputTextCallbackData& box) {
        if (const auto cursor = std::exchange(edit.restored, {})) {
            box.DeleteChars(0, box.BufTextLen);
            box.InsertChars(0, to_utf8(edit.shown).c_str());
            box.CursorPos = box.SelectionStart = box.SelectionEnd =
                static_cast<int>(to_utf8(edit.shown.substr(0, *cursor)).size());
        }
        const std::string_view bytes(box.Buf, static_cast<std::size_t>(box.BufTextLen));
        const auto characters = [&](int offset) {
            return to_code_points(bytes.substr(0, static_cast<std::size_t>(offset))).size();
        };
        if (const std::u32string now = to_code_points(bytes); now != edit.shown) {
            TextChange change = change_between(edit.shown, now, characters(box.CursorPos));
            for (char32_t& code : change.inserted) code = toolkit.fonts.original(code);
            edit.history.change(edit.text, change);
        }
        show();
        if (const std::string wrapped = to_utf8(edit.shown);
            wrapped != bytes && wrapped.size() == bytes.size()) {
            std::ranges::copy(wrapped, box.Buf);
            box.BufDirty = true;
        }
        if (just_focused) {
            box.CursorPos = box.SelectionEnd = box.BufTextLen;
            box.SelectionStart = edit.text.size() < short_answer ? 0 : box.BufTextLen;
        }
        edit.selection =
            std::minmax({characters(box.SelectionStart), characters(box.SelectionEnd)});
    }
};

bool draw_box(const char* label, Editing& editing, ImVec2 size, const FieldOptions& options) {
    std::string buffer = to_utf8(editing.edit.shown);
    buffer.resize(buffer.size() + room_to_type);
    constexpr auto follow = [](ImGuiInputTextCallbackData* box) {
        static_cast<Editing*>(box->UserData)->follow(*box);
        return 0;
    };
    const ImGuiInputTextFlags flags =
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways |
        ImGuiInputTextFlags_NoUndoRedo | (options.read_only ? ImGuiInputTextFlags_ReadOnly : 0);
    if (options.lines == 1) {
        ImGui::SetNextItemWidth(size.x);
        return ImGui::InputText(label, buffer.data(), buffer.size(), flags, follow, &editing);
    }
    return ImGui::InputTextMultiline(label, buffer.data(), buffer.size(), size,
                                     flags | ImGuiInputTextFlags_CtrlEnterForNewLine, follow,
                                     &editing);
}

}  // namespace

FieldResult text_field(Painter& painter, const char* id, std::string_view value,
                       const FieldOptions& options) {
    Toolkit& toolkit = painter.toolkit();
    const ImGuiStyle& style = ImGui::GetStyle();
    const std::string label = std::string("##") + id;
    const ImGuiID key = ImGui::GetID(label.c_str());
    const ImVec2 size(
        options.width > 0 ? painter.pxf(options.width) : ImGui::GetContentRegionAvail().x,
        ImGui::GetFontSize() * static_cast<float>(options.lines) + 2 * style.FramePadding.y);
    const Rect area{room_left().x, room_left().y, nearest(size.x), nearest(size.y)};

    const bool was_active = toolkit.edits.contains(key);
    // While it is edited, the toolkit holds its text and its history.
    FieldEdit idle{was_active ? std::u32string() : to_code_points(value)};
    Editing editing{toolkit, was_active ? toolkit.edits[key] : idle,
                    options.lines > 1 ? size.x - 2 * style.FramePadding.x - style.ScrollbarSize : 0,
                    !was_active && toolkit.focus_coming > 0};
    if (!was_active || editing.edit.restored) editing.show();
    if (options.focus && !was_active) {
        shims::activate_next_layout(key);
        toolkit.focus_coming = 3;
        ImGui::SetScrollHereY();
    }
    const bool shaped = !was_active && !Fonts::covers(value);
    ImGui::PushStyleColor(ImGuiCol_Text, shaped ? 0 : options.read_only ? ink::soft : ink::text);
    ImGui::PushStyleColor(ImGuiCol_FrameBg,
                          options.read_only ? faded(ink::raised, 0.4) : ink::raised);
    ImGui::PushStyleColor(ImGuiCol_NavHighlight, Ink{0});
    const bool entered = draw_box(label.c_str(), editing, size, options);
    ImGui::PopStyleColor(3);

    const bool active = shims::is_active(key);
    if (shaped || editing.edit.text.empty()) {
        const Rect inside =
            inset(area, nearest(style.FramePadding.x), nearest(style.FramePadding.y));
        const Clipped clipped(inset(area, 1, 1));
        if (shaped && options.lines > 1) {
            painter.wrapped({inside.x, inside.y, nearest(editing.wrap_width), 0}, value, Face::body,
                            ink::text);
        } else {
            painter.text({inside.x, inside.y, inside.width, nearest(ImGui::GetFontSize())},
                         shaped ? value : options.hint, Face::body, shaped ? ink::text : ink::dim);
        }
    }
    if (active) {
        painter.outline(inset(area, -1, -1), ink::accent, 1);
        toolkit.fonts.require(editing.edit.shown);
        // ImGui 1.92 gives a box its shortcuts only after one more layout.
        if (!was_active) toolkit.focus_coming = 1;
        editing.edit.drawn_in = toolkit.layouts();
        if (!was_active) toolkit.edits[key] = std::move(idle);
        return {};
    }
    if (!was_active) return {};
    std::string text = to_utf8(editing.edit.text);
    toolkit.edits.erase(key);
    shims::hide_keyboard_focus();
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) return {.left = true, .cancelled = true};
    return {.text = text != value ? std::optional(std::move(text)) : std::nullopt,
            .left = true,
            .entered = entered};
}

FieldResult labelled_field(Painter& painter, const char* label, std::string_view value,
                           const FieldOptions& options) {
    ImGui::BeginGroup();
    caption(painter, label);
    FieldResult result = text_field(painter, label, value, options);
    ImGui::EndGroup();
    return result;
}

}  // namespace clipjury::ui
