// The studies that this user opened last, for the start screen. The list is only a convenience, so
// a failure to read or write it is not reported.
#pragma once

#include <vector>

#include "core/files.hpp"

namespace clipjury {

// The folders of those that are still there, the latest first.
std::vector<Path> recent_studies();

// `study` is its folder or its study.toml.
void remember_study(const Path& study);

}  // namespace clipjury
