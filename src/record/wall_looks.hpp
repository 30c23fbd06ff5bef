// scores/wall/ID.toml: that someone has seen the study's clips under their models' names. Each
// person on each computer has one file, for their first look, so a shared drive merges nothing.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "record/records.hpp"

namespace clipjury {

// `rater` is empty if they have not said who they are. Throws Error.
void record_wall_look(const StudyPaths& paths, const std::string& rater);

// Sentences for the report, on each rater who gave scores or picks after a look.
std::vector<std::string> wall_notes(const StudyPaths& paths, std::span<const RaterRecord> records);

}  // namespace clipjury
