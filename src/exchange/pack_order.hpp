// What a pack of any kind is to hold, and what its rater is asked for.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "inspect/presenter.hpp"
#include "record/pack_key.hpp"
#include "record/pack_share.hpp"
#include "record/snapshot.hpp"

namespace clipjury {

struct PackOrder {
    std::string rater;  // Empty if the pack is for anyone.
    Design design;      // The study's, in which just the items to score are active.
    Presenter presenter;
    // What the rater is to score or has scored, from which companions are taken.
    std::map<std::pair<AxisId, PromptId>, std::vector<ItemId>> showable;
};

// With a rater, what they still have to score; else everything. It also copies any of their scores
// that the new pack's file would replace if it were put in scores/ by hand. Throws Error for a
// pack, a broken lock, a bad name, a cut that awaits a choice, or if there is nothing to score.
PackOrder order_pack(const Snapshot& snapshot, const std::string& for_rater,
                     const ProgressCallback& progress);

// With a new id, and no aliases yet. Where the order holds one model alone on a prompt, as when it
// came late, the others are added to it as the key's companions.
PackKey new_pack_key(const Study& study, PackOrder& order);

}  // namespace clipjury
