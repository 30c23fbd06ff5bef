// Finds a file whose name is stored in another Unicode normal form than it was written in.
#pragma once

#include "core/files.hpp"

namespace clipjury {

// A Mac may store "é" as a letter and an accent, and a study may spell it as one character. Gives
// the path as the disk spells it, as far as it is there. A path that exists comes back unchanged.
Path as_on_disk(const Path& path);

}  // namespace clipjury
