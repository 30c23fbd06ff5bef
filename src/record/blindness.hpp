// Who may be looking when a command or a screen would name a model, and their reveals.
#pragma once

#include <string>
#include <vector>

#include "record/snapshot.hpp"

namespace clipjury {

// Whether the rater has given a score and has not revealed.
bool is_blind(const RaterRecord& record);
// The same, or the study lists them and they have yet to begin: results and named clips would bias
// all of their scores. Here and below, an empty name means the login name.
bool is_blind(const Snapshot& snapshot, const std::string& rater);
bool has_revealed(const Snapshot& snapshot, const std::string& rater);

// Those of the people who may be looking who are blind. `rater` is who says that they are looking.
// If it is empty, that is the login name, and whoever has scored this study on this machine. Throws
// Error if the rater's own file cannot be read.
std::vector<std::string> blind_viewers(const Snapshot& snapshot, const std::string& rater);

// It reads the record afresh, since the rater may have scored meanwhile. Gives false, and does
// nothing, for someone who is not blind.
bool record_reveal(const Study& study, const std::string& rater);

}  // namespace clipjury
