#include "core/names/disk_spelling.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace clipjury {
namespace {

bool has_one_spelling(const std::string& name) {
    return std::ranges::all_of(name, [](unsigned char c) { return c < 0x80; });
}

Path stored_name(const Path& folder, const Path& name) {
    std::error_code error;
    if (has_one_spelling(name.string()) || std::filesystem::exists(folder / name, error))
        return name;
    const std::string wanted = compose(name.string());
    if (std::filesystem::exists(folder / wanted, error)) return wanted;
    for (std::filesystem::directory_iterator at(folder.empty() ? "." : folder, error), end;
         !error && at != end; at.increment(error)) {
        const std::string stored = at->path().filename().string();
        if (!has_one_spelling(stored) && compose(stored) == wanted) return stored;
    }
    return name;
}

}  // namespace

Path as_on_disk(const Path& path) {
    std::error_code ignored;
    if (has_one_spelling(path.string()) || std::filesystem::exists(path, ignored)) return path;
    Path found;
    for (const Path& name : path) found /= stored_name(found, name);
    return found;
}

}  // namespace clipjury
