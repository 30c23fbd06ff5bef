// Lists scores/, packs/ or masks/.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "platform/error_cause.hpp"

namespace clipjury {

// The files with that extension, in any letter case, by name. A folder that is not there has none.
inline std::vector<Path> files_in(const Path& folder, std::string_view extension) {
    std::vector<Path> files;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        // macOS leaves a hidden "._NAME" beside each file on a shared drive.
        if (entry.path().filename().string().starts_with('.')) continue;
        if (fold(entry.path().extension().string()) == extension) files.push_back(entry.path());
    }
    if (error && error != std::errc::no_such_file_or_directory) {
        fail("Cannot read the folder {}: {}.", folder.string(), platform::cause_of(error));
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace clipjury
