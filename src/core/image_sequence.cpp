#include "core/image_sequence.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/text.hpp"

namespace clipjury {

std::vector<Path> numbered_images(const Path& folder) {
    constexpr std::array<std::string_view, 9> kinds{".png",  ".jpg", ".jpeg", ".webp", ".tif",
                                                    ".tiff", ".bmp", ".dpx",  ".ppm"};
    constexpr std::string_view digits = "0123456789";
    std::map<std::string, std::vector<Path>> families;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        const std::string stem = entry.path().stem().string();
        const std::string kind = fold(entry.path().extension().string());
        const std::size_t last = stem.find_last_of(digits);
        if (last == std::string::npos || stem.starts_with('.') || !entry.is_regular_file(ignored) ||
            std::ranges::count(kinds, kind) == 0) {
            continue;
        }
        const std::size_t first = stem.find_last_not_of(digits, last) + 1;
        families[std::string(stem).replace(first, last + 1 - first, "/") + kind].push_back(entry);
    }
    std::vector<Path> images;
    for (auto& [name, family] : families) {
        if (family.size() > images.size()) images = std::move(family);
    }
    std::ranges::sort(images, [](const Path& a, const Path& b) {
        return natural_less(a.filename().string(), b.filename().string());
    });
    return images;
}

}  // namespace clipjury
