// Puts models in panes so that none favours a pane.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "core/random.hpp"
#include "scoring/design.hpp"

namespace clipjury {

// Counts, for each axis and size of trial, how often each model has had each pane.
// An item's first showing gives the score that counts, so first showings are balanced among
// themselves, and have their way over the later ones that share a trial with them.
class PaneBalance {
public:
    void count(const Design& design, ItemId item, int pane, int panes);

    // Reorders `items` into the panes that their models have had least, choosing at random among
    // equally good orders, and counts the result. Any start of a plan is balanced too, which
    // matters to a rater who stops early.
    void place(const Design& design, std::vector<ItemId>& items, Shuffler& random);

private:
    // For the item's next showing: one count for each pane.
    std::vector<int>& uses(const Design& design, ItemId item, int panes);

    std::map<std::tuple<AxisId, ModelId, int, bool>, std::vector<int>> uses_;
    std::vector<bool> shown_;  // By item.
};

}  // namespace clipjury
