// The interface's typefaces in ImGui's atlas: Western letters and a few signs. Other text is
// ShapedText's, except while it is being edited, when its characters join the atlas one by one.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "platform/font_files.hpp"
#include "ui/shaped_text.hpp"

struct ImFont;

namespace clipjury::ui {

struct Typeface {
    std::string bytes;  // Empty for ImGui's own small font.
    int index = 0;
};

// The first of the files that ImGui can parse. Any thread.
Typeface first_usable(std::span<const platform::FontFile> files);

struct Typefaces {
    Typeface regular;
    Typeface bold;

    static Typefaces installed();
};

class Fonts {
public:
    explicit Fonts(Typefaces typefaces) : typefaces_(std::move(typefaces)) {}

    // Whether ImGui can draw all of it.
    static bool covers(std::string_view text);

    // What ImGui is given for a character in a field. Its characters have 16 bits, so a private one
    // stands in for an emoji.
    char32_t stand_in(char32_t code);
    [[nodiscard]] char32_t original(char32_t stand_in) const;
    // Has the body face draw these stand-ins, from the next rebuild on.
    void require(std::u32string_view stand_ins);

    [[nodiscard]] bool stale(double scale) const { return grown_ || scale != scale_; }
    // Between layouts only. The caller then has the atlas sent to the GPU again.
    void rebuild(double scale, ShapedText& shaped);

    [[nodiscard]] ImFont* font(Face face) const {
        return fonts_.at(static_cast<std::size_t>(face));
    }
    [[nodiscard]] float size(Face face) const;

private:
    Typefaces typefaces_;
    std::array<ImFont*, 7> fonts_{};
    double scale_ = 0;
    std::u32string stood_in_for_;  // By stand-in, from the first private character.
    std::map<char32_t, std::optional<DrawnCharacter>> extras_;  // Empty until drawn at this scale.
    bool grown_ = false;
};

}  // namespace clipjury::ui
