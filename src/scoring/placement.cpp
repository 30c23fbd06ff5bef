#include "scoring/placement.hpp"

#include <bit>
#include <limits>

namespace clipjury {

std::vector<int>& PaneBalance::uses(const Design& design, ItemId item, int panes) {
    shown_.resize(design.items.size());
    const Item& entry = design.item(item);
    std::vector<int>& counts = uses_[{entry.axis, entry.model, panes, shown_[item.index()]}];
    counts.resize(static_cast<std::size_t>(panes));
    return counts;
}

void PaneBalance::count(const Design& design, ItemId item, int pane, int panes) {
    ++uses(design, item, panes).at(static_cast<std::size_t>(pane));
    shown_[item.index()] = true;
}

void PaneBalance::place(const Design& design, std::vector<ItemId>& items, Shuffler& random) {
    const auto panes = static_cast<int>(items.size());
    // The random parts of a whole order add up to less than one use, so they only break ties.
    constexpr std::int64_t one_use = 1 << 20;
    constexpr std::int64_t one_first_use = one_use << 16;
    std::vector<std::vector<std::int64_t>> cost;
    for (const ItemId id : items) {
        auto& row = cost.emplace_back();
        for (const int used : uses(design, id, panes)) {
            row.push_back(used * (shown_[id.index()] ? one_use : one_first_use) +
                          static_cast<std::int64_t>(random.below(one_use / panes)));
        }
    }

    // The cheapest way to fill the first panes with each subset of the items; nine panes at most.
    const std::size_t subsets = std::size_t{1} << items.size();
    std::vector<std::int64_t> cheapest(subsets, std::numeric_limits<std::int64_t>::max());
    std::vector<std::size_t> last_placed(subsets);
    cheapest[0] = 0;
    for (std::size_t subset = 0; subset < subsets; ++subset) {
        for (std::size_t i = 0; i < items.size(); ++i) {
            const std::size_t grown = subset | std::size_t{1} << i;
            if (grown == subset) continue;
            const std::int64_t total = cheapest[subset] + cost[i][std::popcount(subset)];
            if (total >= cheapest[grown]) continue;
            cheapest[grown] = total;
            last_placed[grown] = i;
        }
    }

    const std::vector<ItemId> unplaced = items;
    for (std::size_t subset = subsets - 1; subset != 0;
         subset ^= std::size_t{1} << last_placed[subset]) {
        const int pane = std::popcount(subset) - 1;
        items[pane] = unplaced[last_placed[subset]];
        count(design, items[pane], pane, panes);
    }
}

}  // namespace clipjury
