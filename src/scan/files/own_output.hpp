// Tells what clipjury wrote from what a model made, so that a study never takes in its own output.
#pragma once

#include "core/files.hpp"

namespace clipjury::scan {

// A pack, for the window or for a browser, or a report that is a folder.
bool is_own_folder(const Path& folder);

// A reel, the key to one, or a report's page.
bool is_own_file(const Path& file);

}  // namespace clipjury::scan
