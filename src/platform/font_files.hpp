// The installed fonts that the interface can be set in.
#pragma once

#include <filesystem>
#include <vector>

namespace clipjury::platform {

struct FontFile {
    std::filesystem::path path;
    int index = 0;  // Among the fonts in the file.
};

// Inter, and then the nearest sans-serif fonts. There may be none. Any thread.
std::vector<FontFile> interface_fonts(bool bold);

}  // namespace clipjury::platform
