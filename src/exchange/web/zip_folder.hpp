// A folder as one file to send.
#pragma once

#include "core/files.hpp"
#include "core/progress.hpp"

namespace clipjury {

// The entries are in order of name and all have one time, so neither tells how they were made.
// Throws Error with the cause alone.
void zip_folder(const Path& folder, const Path& zip, const ProgressCallback& progress);

}  // namespace clipjury
