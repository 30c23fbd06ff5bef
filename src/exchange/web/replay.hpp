// Plays what a rater did in the page through the window's own rules, so that the page cannot give
// a score that the window would refuse.
#pragma once

#include <string>
#include <vector>

#include "exchange/web/packed_trials.hpp"
#include "exchange/web/returned_file.hpp"
#include "record/score_file.hpp"

namespace clipjury {

// The events of every history in the file, by name, under a plan that is dated `packed_at`.
// Throws Error, with a sentence that starts with `label`, at the first entry that breaks a rule.
std::vector<StoredEvent> replay_returned(const ReturnedFile& file, const PackedTrials& trials,
                                         double packed_at, const std::string& label);

}  // namespace clipjury
