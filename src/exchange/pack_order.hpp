// What a pack of any kind is to hold, and what its rater is asked for.
#pragma once

#include <optional>
#include <string>

#include "record/pack_key.hpp"
#include "record/pack_share.hpp"
#include "record/snapshot.hpp"

namespace clipjury {

struct PackOrder {
    std::string rater;  // Empty if the pack is for anyone.
    Design design;      // The study's, in which just the items to score are active.
};

// With a rater, what they still have to score; else everything. It also copies any of their scores
// that the new pack's file would replace if it were put in scores/ by hand. Throws Error for a
// pack, a broken lock, a bad name, or if there is nothing to score.
PackOrder order_pack(const Snapshot& snapshot, const std::string& for_rater);

// With a new id, and no aliases yet.
PackKey new_pack_key(const Study& study, const PackOrder& order);

}  // namespace clipjury
