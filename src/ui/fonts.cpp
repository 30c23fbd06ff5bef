#include "ui/fonts.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/text.hpp"
#include "shims/imgui.hpp"

namespace clipjury::ui {
namespace {

constexpr std::array<float, 7> face_sizes{13, 14.5F, 16, 13, 16, 23, 33};
// Pairs of first and last: ASCII, Latin-1, dashes, quotes, the ellipsis, euro, arrows and minus.
constexpr std::array<ImWchar, 21> repertoire{0x20,   0x7E,   0xA0,   0xFF,   0x2013, 0x2014, 0x2018,
                                             0x2019, 0x201C, 0x201D, 0x2026, 0x2026, 0x203A, 0x203A,
                                             0x20AC, 0x20AC, 0x2190, 0x2193, 0x2212, 0x2212, 0};
constexpr char32_t first_private = 0xE000;
constexpr char32_t last_private = 0xF8FF;
constexpr std::size_t most_extras = 8000;  // Past this, a character is edited as a "?".

bool in_repertoire(char32_t code) {
    for (std::size_t i = 0; repertoire[i] != 0; i += 2) {
        if (code >= repertoire[i] && code <= repertoire[i + 1]) return true;
    }
    return code == U'\n';
}

}  // namespace

Typeface first_usable(std::span<const platform::FontFile> files) {
    for (const platform::FontFile& file : files) {
        Typeface face{
            (std::ostringstream() << std::ifstream(file.path, std::ios::binary).rdbuf()).str(),
            file.index};
        if (shims::can_parse_font(face.bytes, face.index)) return face;
    }
    return {};
}

Typefaces Typefaces::installed() {
    return {first_usable(platform::interface_fonts(false)),
            first_usable(platform::interface_fonts(true))};
}

bool Fonts::covers(std::string_view text) {
    const auto ascii = [](char c) { return (c >= ' ' && c <= '~') || c == '\n'; };
    return std::ranges::all_of(text, ascii) ||
           std::ranges::all_of(to_code_points(text), in_repertoire);
}

char32_t Fonts::stand_in(char32_t code) {
    if (code < first_private || (code > last_private && code <= 0xFFFF)) return code;
    if (!stood_in_for_.contains(code)) {
        if (stood_in_for_.size() > last_private - first_private) return U'\uFFFD';
        stood_in_for_ += code;
    }
    return first_private + static_cast<char32_t>(stood_in_for_.find(code));
}

char32_t Fonts::original(char32_t stand_in) const {
    const bool known = stand_in >= first_private && stand_in - first_private < stood_in_for_.size();
    return known ? stood_in_for_[stand_in - first_private] : stand_in;
}

void Fonts::require(std::u32string_view stand_ins) {
    for (const char32_t code : stand_ins) {
        if (code > U' ' && !in_repertoire(code) && extras_.size() < most_extras)
            grown_ |= extras_.try_emplace(code).second;
    }
}

float Fonts::size(Face face) const {
    return std::round(face_sizes.at(static_cast<std::size_t>(face)) * static_cast<float>(scale_));
}

void Fonts::rebuild(double scale, ShapedText& shaped) {
    const bool rescaled = std::exchange(scale_, scale) != scale;
    grown_ = false;
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    for (std::size_t i = 0; i < fonts_.size(); ++i) {
        const auto face = static_cast<Face>(i);
        Typeface& typeface = face >= Face::label ? typefaces_.bold : typefaces_.regular;
        ImFontConfig config;
        config.FontNo = typeface.index;
        config.OversampleH = 2;
        config.RasterizerMultiply = 1.15F;
        config.SizePixels = size(face);
        fonts_[i] = typeface.bytes.empty() ? atlas.AddFontDefault(&config)
                                           : shims::lend_font(atlas, typeface.bytes, size(face),
                                                              config, repertoire.data());
    }
    std::vector<shims::ExtraGlyph> glyphs;
    glyphs.reserve(extras_.size());
    for (auto& [code, drawn] : extras_) {
        if (rescaled || !drawn) drawn = shaped.character(original(code), size(Face::body));
        const Size box = drawn->image.size;
        glyphs.push_back({static_cast<ImWchar>(code),
                          box.width,
                          box.height,
                          static_cast<float>(box.width),
                          {0, static_cast<float>(drawn->top)},
                          drawn->image.pixels});
    }
    shims::build_atlas(atlas, font(Face::body), glyphs);
    ImGui::GetIO().FontDefault = font(Face::body);
}

}  // namespace clipjury::ui
