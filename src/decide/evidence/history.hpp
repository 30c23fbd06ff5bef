// What happened to a study along the way, which its scorecard must not keep quiet about.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "record/records.hpp"

namespace clipjury {

// Sentences on models that are withdrawn or left out, on late additions, on looks at the wall,
// on copies of a record that differ, and on scores that cannot count.
std::vector<std::string> history_notes(const Study& study, std::span<const ModelId> ranked,
                                       std::span<const RaterRecord> records);

}  // namespace clipjury
