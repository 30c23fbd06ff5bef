#include "platform/font_files.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <memory>
#include <span>

#include "platform/posix/bundled_fonts.hpp"

namespace clipjury::platform {

void use_bundled_fonts(const std::filesystem::path& folder) {
    const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> settings(FcConfigCreate(),
                                                                         &FcConfigDestroy);
    const std::filesystem::path file = std::filesystem::absolute(folder / "fonts.conf");
    if (std::filesystem::exists(file) &&
        FcConfigParseAndLoad(settings.get(), reinterpret_cast<const FcChar8*>(file.c_str()),
                             FcFalse) != FcFalse) {
        FcConfigSetCurrent(settings.get());
    }
}

std::vector<FontFile> interface_fonts(bool bold) {
    constexpr int most_fonts = 24;
    const char* name =
        bold ? "Inter,sans-serif:semibold:lang=en" : "Inter,sans-serif:regular:lang=en";
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted(
        FcNameParse(reinterpret_cast<const FcChar8*>(name)), &FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> sorted(
        FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result), &FcFontSetDestroy);
    std::vector<FontFile> files;
    if (!sorted) return files;
    for (const FcPattern* font :
         std::span(sorted->fonts, static_cast<std::size_t>(std::min(sorted->nfont, most_fonts)))) {
        FcChar8* path = nullptr;
        int index = 0;
        if (FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch) continue;
        FcPatternGetInteger(font, FC_INDEX, 0, &index);
        // The upper half names an instance of a variable font.
        files.push_back({reinterpret_cast<const char*>(path), index & 0xFFFF});
    }
    return files;
}

}  // namespace clipjury::platform
