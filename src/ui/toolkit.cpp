#include "ui/toolkit.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "shims/imgui.hpp"

namespace clipjury::ui {
namespace {

std::optional<ImGuiKey> imgui_key(Chord chord) {
    static const std::map<int, ImGuiKey> named{{key::enter, ImGuiKey_Enter},
                                               {key::escape, ImGuiKey_Escape},
                                               {key::tab, ImGuiKey_Tab},
                                               {key::backspace, ImGuiKey_Backspace},
                                               {key::del, ImGuiKey_Delete},
                                               {key::left, ImGuiKey_LeftArrow},
                                               {key::right, ImGuiKey_RightArrow},
                                               {key::up, ImGuiKey_UpArrow},
                                               {key::down, ImGuiKey_DownArrow},
                                               {key::home, ImGuiKey_Home},
                                               {key::end, ImGuiKey_End},
                                               {key::page_up, ImGuiKey_PageUp},
                                               {key::page_down, ImGuiKey_PageDown},
                                               {' ', ImGuiKey_Space},
                                               {'a', ImGuiKey_A},
                                               {'c', ImGuiKey_C},
                                               {'v', ImGuiKey_V},
                                               {'x', ImGuiKey_X}};
    const auto found = named.find(chord.key);
    // ImGui's own Ctrl+Tab would switch between its windows, of which there is one.
    if (found == named.end() || (chord.key == key::tab && chord.control)) return std::nullopt;
    return found->second;
}

}  // namespace

ImGuiOwner::ImGuiOwner() : context_(ImGui::CreateContext(), ImGui::DestroyContext) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    io.ConfigInputTextCursorBlink = false;  // An idle window draws nothing.
    io.ConfigMacOSXBehaviors = false;       // Cmd has already been taken for Ctrl.
    shims::prepare_input(io);
}

Toolkit::Toolkit(ToolkitHost& host, Typefaces typefaces)
    : fonts(std::move(typefaces)),
      shaped([&host](const RgbaImage& image, const std::string& text) {
          return host.make_texture(image, text);
      }),
      host_(host) {
    shims::use_clipboard_of(*this);
}

void Toolkit::point(const PointerState& pointer) {
    pointer_ = pointer;
    shims::set_modifiers(ImGui::GetIO(), pointer.shift, false);
    shims::set_pointer(ImGui::GetIO(),
                       {static_cast<float>(pointer.at.x), static_cast<float>(pointer.at.y)},
                       pointer.left, pointer.right,
                       {static_cast<float>(pointer.wheel.x), static_cast<float>(pointer.wheel.y)});
}

void Toolkit::press(Chord chord) {
    if (chord.control && (chord.key == 'z' || chord.key == 'y') && !edits.empty()) {
        FieldEdit& edit = edits.begin()->second;
        const bool back = chord.key == 'z' && !chord.shift;
        edit.restored = back ? edit.history.undo(edit.text) : edit.history.redo(edit.text);
        key_layouts_ = 2;
    }
    key_down_ = imgui_key(chord);
    if (!key_down_) return;
    key_layouts_ = 2;
    // Shift+Enter starts a new line, as in a chat. ImGui has Ctrl+Enter for that.
    const bool new_line = chord.key == key::enter && chord.shift;
    shims::set_modifiers(ImGui::GetIO(), chord.shift && !new_line, chord.control || new_line);
    shims::set_key(ImGui::GetIO(), static_cast<ImGuiKey>(*key_down_), true);
}

void Toolkit::type(std::string_view text) {
    for (const char32_t code : to_code_points(text))
        ImGui::GetIO().AddInputCharacter(fonts.stand_in(code));
}

void Toolkit::begin_layout(const Metrics& metrics, Time now) {
    shaped.forget_unused();
    if (fonts.stale(metrics.scale)) {
        fonts.rebuild(metrics.scale, shaped);
        host_.fonts_changed();
    }
    if (std::exchange(scale_, metrics.scale) != metrics.scale) apply_style(scale_);
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(metrics.window.width),
                      static_cast<float>(metrics.window.height)};
    io.DeltaTime = static_cast<float>(std::max(1e-5, to_seconds(now - std::exchange(now_, now))));
    ++layouts_;
    focus_coming = std::max(0, focus_coming - 1);
    ImGui::NewFrame();
    shims::finish_fading();
}

void Toolkit::end_layout() {
    ImGui::Render();
    std::erase_if(edits, [&](const auto& edit) { return edit.second.drawn_in != layouts_; });
    key_layouts_ = std::max(0, key_layouts_ - 1);
    if (const auto key = std::exchange(key_down_, {})) {
        shims::set_key(ImGui::GetIO(), static_cast<ImGuiKey>(*key), false);
        shims::set_modifiers(ImGui::GetIO(), pointer_.shift, false);
    }
}

bool Toolkit::unsettled() const {
    return key_layouts_ > 0 || focus_coming > 0 || fonts.stale(scale_);
}

const char* Toolkit::clipboard_for_imgui() {
    std::u32string codes = to_code_points(host_.clipboard());
    for (char32_t& code : codes) code = code == U'\t' ? U' ' : fonts.stand_in(code);
    pasted_ = to_utf8(codes);
    return pasted_.c_str();
}

// ImGui's copy has the wrapping and the stand-ins in it, so the field's own text is taken.
void Toolkit::copied_in_imgui(const char* /*text*/) {
    if (edits.empty()) return;
    const FieldEdit& edit = edits.begin()->second;
    const auto [from, to] = edit.selection;
    host_.set_clipboard(to_utf8(from == to ? edit.text : edit.text.substr(from, to - from)));
}

}  // namespace clipjury::ui
