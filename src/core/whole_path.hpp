// One spelling for a path, without looking at the disk.
#pragma once

#include "core/files.hpp"

namespace clipjury {

// Absolute, with no "." or ".." and no separator at its end, so that its last part is its name.
inline Path whole_path(const Path& path) {
    return (std::filesystem::absolute(path) / "").lexically_normal().parent_path();
}

}  // namespace clipjury
