// Puts models in panes so that none favours a pane.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "core/random.hpp"
#include "scoring/design.hpp"

namespace clipjury {

// Counts, for each axis and size of trial, how often each model has had each pane.
class PaneBalance {
public:
    void count(const Item& item, int pane, int panes);

    // Reorders `items` into the panes that their models have had least, choosing at random among
    // equally good orders, and counts the result. Any start of a plan is balanced too, which
    // matters to a rater who stops early.
    void place(const Design& design, std::vector<ItemId>& items, Shuffler& random);

private:
    std::map<std::tuple<AxisId, ModelId, int, int>, int> uses_;
};

}  // namespace clipjury
