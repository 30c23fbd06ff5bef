// One spelling for a path.
#pragma once

#include "core/files.hpp"

namespace clipjury {

// Absolute, with no "." or ".." and no separator at its end, so that its last part is its name.
// It does not look at the disk.
inline Path whole_path(const Path& path) {
    return (std::filesystem::absolute(path) / "").lexically_normal().parent_path();
}

// The same with no link in it, as far as the path exists. Some of Windows' virtual drives cannot
// say where a file really is, and then it is taken to be where it seems.
inline Path real_path(const Path& path) {
    std::error_code error;
    const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
    return whole_path(error ? path : real);
}

}  // namespace clipjury
