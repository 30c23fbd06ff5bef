// Tells a run-off from a study that merely grew. Each score belongs to a plan of trials, which
// lists the prompts that the study had then. If the scores given to a smaller study complete it,
// its result could have been looked at, and the prompts that came later are a run-off.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "record/snapshot.hpp"

namespace clipjury {

// The prompts of the finished study, if it has grown since or `runoff` has named them. A prompt
// that has no clip yet counts as growth only if `unmade_too`.
std::optional<std::vector<std::string>> find_first_look(const Snapshot& snapshot, bool unmade_too);

}  // namespace clipjury
