#include "platform/font_files.hpp"

#include "platform/system.hpp"
#include "platform/windows/api.hpp"

namespace clipjury::platform {

std::vector<FontFile> interface_fonts(bool bold) {
    std::vector<wchar_t> program(UNICODE_STRING_MAX_CHARS);
    GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size()));
    const auto shipped = std::filesystem::path(program.data()).parent_path() / "fonts";
    const auto installed = std::filesystem::path(environment("SystemRoot")) / "Fonts";
    return {{shipped / (bold ? "Inter-SemiBold.otf" : "Inter-Regular.otf")},
            {installed / (bold ? "seguisb.ttf" : "segoeui.ttf")},
            {installed / (bold ? "arialbd.ttf" : "arial.ttf")}};
}

}  // namespace clipjury::platform
