// Tells a run-off from a study that merely grew: its prompts were added after the study was
// finished, when its result could have been looked at.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "record/records.hpp"
#include "record/terms.hpp"

namespace clipjury {

// The prompts of the finished study, in the manifest's order, if others were added after it.
// A prompt that has no clip yet is taken as added only if `unmade_too`.
std::optional<std::vector<std::string>> find_first_look(const Study& study,
                                                        const std::optional<LockedTerms>& terms,
                                                        std::span<const RaterRecord> records,
                                                        bool unmade_too);

}  // namespace clipjury
