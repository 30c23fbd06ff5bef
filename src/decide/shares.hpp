// Which prompts are whose, where raters share them.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "record/snapshot.hpp"

namespace clipjury {

struct Share {
    std::string rater;  // As the study spells it.
    std::set<PromptId> prompts;
};

// One for each listed rater and each who was handed a share, by name. The prompts are dealt in
// `order`. A prompt stays with whoever has begun it or has it in a pack, so a change to the list
// loses no work; without such a change, the shares do not depend on whose scores have arrived.
// `design` has the items that are still to be scored as active.
std::vector<Share> share_prompts(const Snapshot& snapshot, const Design& design,
                                 std::span<const PromptId> order);

}  // namespace clipjury
