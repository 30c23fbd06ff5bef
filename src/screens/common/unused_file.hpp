// Names for what the window saves, which never replace a file that is there.
#pragma once

#include <fmt/core.h>

#include "core/files.hpp"
#include "core/portable_name.hpp"

namespace clipjury {

// Such as FOLDER/clipjury-001.png. With no extension, it is a name for a folder.
inline Path unused_file(const Path& folder, std::string_view stem, std::string_view extension) {
    for (int number = 1;; ++number) {
        Path file = folder / portable_name(fmt::format("{}-{:03}{}{}", stem, number,
                                                       extension.empty() ? "" : ".", extension));
        if (!std::filesystem::exists(file)) return file;
    }
}

}  // namespace clipjury
