#include "ui/fonts.hpp"

#include <fontconfig/fontconfig.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <list>
#include <memory>
#include <sstream>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"
#include "shims/imgui.hpp"

namespace clipjury::ui {
namespace {

constexpr std::array<float, 7> face_sizes{13, 14.5F, 16, 13, 16, 23, 34};
constexpr std::string_view own_symbols = "·×…←→↑↓›–−±\uFFFD";

using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;

// The installed outline font that best fits `name` and has `character`.
FontFile find_font(const char* name, char32_t character) {
    const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(name)), &FcPatternDestroy);
    const std::unique_ptr<FcCharSet, decltype(&FcCharSetDestroy)> needs(FcCharSetCreate(),
                                                                        &FcCharSetDestroy);
    FcCharSetAddChar(needs.get(), character);
    FcPatternAddCharSet(wanted.get(), FC_CHARSET, needs.get());
    FcPatternAddBool(wanted.get(), FC_OUTLINE, FcTrue);
    FcPatternAddBool(wanted.get(), FC_COLOR, FcFalse);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const Pattern match(FcFontMatch(nullptr, wanted.get(), &result), &FcPatternDestroy);
    FcChar8* path = nullptr;
    FontFile file;
    if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &path) != FcResultMatch) {
        fail("No font is installed. Install Inter (the package fonts-inter on Debian).");
    }
    file.path = reinterpret_cast<const char*>(path);
    FcPatternGetInteger(match.get(), FC_INDEX, 0, &file.index);
    file.index &= 0xFFFF;  // The upper half names an instance of a variable font.
    return file;
}

}  // namespace

Fonts::Fonts()
    : regular_(find_font("Inter,sans-serif:regular", U'a')),
      bold_(find_font("Inter,sans-serif:semibold", U'a')) {
    for (char32_t code = U' '; code <= U'~'; ++code) known_.insert(code);
    for (const char32_t code : to_code_points(own_symbols)) known_.insert(code);
    characters_[regular_] = known_;
}

float Fonts::size(Face face) const {
    return std::round(face_sizes.at(static_cast<std::size_t>(face)) * static_cast<float>(scale_));
}

void Fonts::require(std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; }))
        return;
    for (const char32_t code : to_code_points(text)) {
        if (code > U' ' && code <= IM_UNICODE_CODEPOINT_MAX && known_.insert(code).second) {
            unplaced_.insert(code);
        }
    }
}

void Fonts::rebuild(double scale) {
    scale_ = scale;
    for (const char32_t code : unplaced_)
        characters_[find_font("Inter,sans-serif:regular", code)].insert(code);
    unplaced_.clear();

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    std::list<std::vector<ImWchar>> ranges;
    const auto add = [&](const FontFile& file, const std::set<char32_t>& codes, float size,
                         bool merge) {
        std::string& bytes = bytes_[file.path];
        if (bytes.empty()) {
            bytes =
                (std::ostringstream() << std::ifstream(file.path, std::ios::binary).rdbuf()).str();
        }
        std::vector<ImWchar>& range = ranges.emplace_back();
        for (const char32_t code : codes) range.insert(range.end(), 2, static_cast<ImWchar>(code));
        range.push_back(0);
        ImFontConfig config;
        config.FontNo = file.index;
        config.MergeMode = merge;
        config.OversampleH = 2;
        config.RasterizerMultiply = 1.15F;
        return shims::lend_font(atlas, bytes, size, config, range.data());
    };
    for (std::size_t i = 0; i < fonts_.size(); ++i) {
        const auto face = static_cast<Face>(i);
        fonts_[i] =
            add(face >= Face::label ? bold_ : regular_, characters_[regular_], size(face), false);
        for (const auto& [file, codes] : characters_) {
            // ImGui sizes a font by its line, and those of CJK fonts are much taller than Inter's.
            if (file != regular_) add(file, codes, size(face) * 1.2F, true);
        }
    }
    shims::build_atlas(atlas);
}

}  // namespace clipjury::ui
