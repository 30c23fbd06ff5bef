// A copy of a study for an outside rater, in which no model is named.
#pragma once

#include <string>
#include <vector>

#include "record/snapshot.hpp"

namespace clipjury {

struct PackOutcome {
    std::size_t clips = 0;
    std::size_t scores = 0;
    Path key;
    std::vector<std::string> warnings;
};

// `out` must be absent or empty, and appears whole or not at all. For a `blind` user, an error
// points to a clip by its line alone. With `for_rater`, it holds what they still have to score.
PackOutcome make_pack(const Snapshot& snapshot, const Path& out, bool blind,
                      const std::string& for_rater = {},
                      const ProgressCallback& progress = ignore_progress);

}  // namespace clipjury
