// ImGui's context, with the fonts and the state of text that go with it. It needs no window.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "core/time.hpp"
#include "ui/commands.hpp"
#include "ui/fonts.hpp"
#include "ui/text_history.hpp"

struct ImGuiContext;

namespace clipjury::ui {

// What the toolkit needs of a window.
class ToolkitHost {
public:
    virtual ~ToolkitHost() = default;
    [[nodiscard]] virtual std::string clipboard() const = 0;
    virtual void set_clipboard(const std::string& text) = 0;
    virtual std::shared_ptr<const unsigned> make_texture(const RgbaImage& image,
                                                         const std::string& text) = 0;
    virtual void fonts_changed() = 0;
};

// ImGui's one context. It must outlive the toolkit, and any backend.
class ImGuiOwner {
public:
    ImGuiOwner();

private:
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
};

struct PointerState {
    Point at{-1e6, -1e6};
    bool left = false;
    bool right = false;
    bool shift = false;
    Point wheel;  // Since the state before.
};

// A field that has the keyboard.
struct FieldEdit {
    std::u32string text;
    std::u32string shown;  // As ImGui has it: wrapped, with stand-ins, and just as long.
    std::pair<std::size_t, std::size_t> selection;
    int drawn_in = 0;
    TextHistory history;
    std::optional<std::size_t> restored;  // The cursor after an undo that ImGui has yet to get.
};

class Toolkit {
public:
    Toolkit(ToolkitHost& host, Typefaces typefaces);
    Toolkit(const Toolkit&) = delete;
    Toolkit& operator=(const Toolkit&) = delete;
    ~Toolkit() = default;

    // Each takes effect in the next layout. A key is let go in the one after that.
    void point(const PointerState& pointer);
    void press(Chord chord);
    void type(std::string_view text);

    void begin_layout(const Metrics& metrics, Time now);
    void end_layout();
    // The last layout left something half done, so another must follow before it is shown.
    [[nodiscard]] bool unsettled() const;
    // A field has the keyboard, or is about to.
    [[nodiscard]] bool typing() const { return !edits.empty() || focus_coming > 0; }
    [[nodiscard]] bool pointer_down() const { return pointer_.left; }
    [[nodiscard]] Time now() const { return now_; }
    [[nodiscard]] int layouts() const { return layouts_; }

    const char* clipboard_for_imgui();
    void copied_in_imgui(const char* text);

    Fonts fonts;
    ShapedText shaped;
    std::map<unsigned, FieldEdit> edits;  // By ImGui's id.
    int focus_coming = 0;                 // Layouts for which a field still awaits the keyboard.
    // The widget that the pointer rests on, for its tooltip.
    struct {
        Rect item;
        Time since{};
        int layout = 0;
    } resting;

private:
    ToolkitHost& host_;
    PointerState pointer_;
    std::optional<int> key_down_;
    int key_layouts_ = 0;
    std::string pasted_;
    double scale_ = 0;
    Time now_{};
    int layouts_ = 0;
};

}  // namespace clipjury::ui
