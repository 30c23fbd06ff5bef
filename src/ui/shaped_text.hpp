// Text in any script, laid out and drawn by Pango. ImGui sets glyphs side by side, which garbles
// Arabic, Hebrew, Hindi and emoji, and its atlas would have to hold every Chinese character met.
// Only the lines that are in sight have textures, so the memory does not grow with the text.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "media/encode/still.hpp"
#include "ui/geometry.hpp"
#include "ui/theme.hpp"

struct ImDrawList;

namespace clipjury::ui {

// Gives a name for ImGui, which stays good while it is held. `text` is what the image shows.
using TextureMaker =
    std::function<std::shared_ptr<const unsigned>(const RgbaImage& image, const std::string& text)>;

struct TextShape {
    std::string text;
    float size = 0;  // The height of a line of Inter, as ImGui measures a font.
    bool bold = false;
    int width = 0;           // 0 for no limit.
    bool wraps = false;      // Else it is one line, cut short with an ellipsis.
    bool keeps_end = false;  // The ellipsis is in the middle.

    auto operator<=>(const TextShape&) const = default;
};

struct DrawnCharacter {
    RgbaImage image;
    int top = 0;  // From the top of ImGui's line.
};

class ShapedText {
public:
    explicit ShapedText(TextureMaker make_texture);
    ShapedText(const ShapedText&) = delete;
    ShapedText& operator=(const ShapedText&) = delete;
    ~ShapedText();

    Size measure(const TextShape& shape);
    void draw(ImDrawList& list, Point at, const TextShape& shape, Ink ink);
    // One character on its own, as wide as it advances, for a field that is being edited.
    DrawnCharacter character(char32_t code, float size);
    // Call before each layout. It lets go of what the last few did not use.
    void forget_unused();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace clipjury::ui
