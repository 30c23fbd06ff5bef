// Files that only save time. Nothing here throws: one that is missing or damaged reads as none, and
// a write that fails is dropped. Any number of threads and programs may share the folder.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/files.hpp"

namespace clipjury {

struct CacheFolder {
    Path folder;
    std::string extension;  // Such as ".index". No other file in the folder is touched.
    std::size_t most_files = 0;
    std::uintmax_t most_bytes = 0;

    [[nodiscard]] std::optional<std::string> read(std::string_view key) const;
    // The files that have gone unused for longest make room for it.
    void write(std::string_view key, std::string_view bytes) const;
    void remove(std::string_view key) const;
};

}  // namespace clipjury
