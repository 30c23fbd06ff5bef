// The picks of a browser pack: its fixed batch of trials, and the events that their answers make.
#pragma once

#include <string>
#include <vector>

#include "exchange/web/packed_trials.hpp"
#include "exchange/web/returned_file.hpp"
#include "record/snapshot.hpp"

namespace clipjury {

struct PickBatch {
    std::vector<Trial> plan;                     // By the study's handles.
    std::vector<std::vector<PackedPick>> picks;  // As PackedTrials::picks.
};

// As many trials as the rater's minutes allow. Throws Error if there is nothing for them to pick.
PickBatch pick_batch_for(const Snapshot& snapshot, const std::string& rater);

// One history of a returned file, as events that are not yet linked. Throws Error, naming `label`,
// if it breaks the rules.
std::vector<StoredEvent> replay_picks(std::span<const PageEntry* const> history,
                                      const PackedTrials& trials, const std::string& pack,
                                      double packed_at, const std::string& label);

}  // namespace clipjury
