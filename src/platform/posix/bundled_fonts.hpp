// For a package that carries its own libraries, and cannot count on the system's Fontconfig.
#pragma once

#include <filesystem>

namespace clipjury::platform {

// Uses `folder`/fonts.conf in this process alone, if that is there.
void use_bundled_fonts(const std::filesystem::path& folder);

}  // namespace clipjury::platform
