// Names for what the window saves, which never replace a file that is there.
#pragma once

#include <fmt/core.h>

#include "core/files.hpp"
#include "core/names/portable_name.hpp"

namespace clipjury {

// Such as FOLDER/clipjury-001.png. With no extension, it is a name for a folder.
inline Path unused_file(const Path& folder, std::string_view stem, std::string_view extension) {
    for (int number = 1;; ++number) {
        Path file = folder / portable_name(fmt::format("{}-{:03}{}{}", stem, number,
                                                       extension.empty() ? "" : ".", extension));
        if (!std::filesystem::exists(file)) return file;
    }
}

// `wanted` itself if it is free, and else the first free one of "wanted-2", "wanted-3" and so on.
inline Path unused_folder(const Path& wanted) {
    Path folder = wanted;
    for (int number = 2; std::filesystem::exists(folder); ++number)
        folder = Path(wanted) += fmt::format("-{}", number);
    return folder;
}

}  // namespace clipjury
