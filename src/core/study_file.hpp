// The one answer to "is this a study?".
#pragma once

#include <optional>

#include "core/files.hpp"
#include "core/text.hpp"

namespace clipjury {

inline constexpr const char* study_file_name = "study.toml";

// The manifest, if `path` is a folder that holds one, or is itself a TOML file. It is not read.
inline std::optional<Path> study_file_at(const Path& path) {
    std::error_code ignored;
    if (std::filesystem::exists(path / study_file_name, ignored)) return path / study_file_name;
    const bool is_toml = fold(path.extension().string()) == ".toml";
    if (is_toml && std::filesystem::is_regular_file(path, ignored)) return path;
    return std::nullopt;
}

}  // namespace clipjury
