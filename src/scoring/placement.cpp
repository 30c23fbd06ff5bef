#include "scoring/placement.hpp"

#include <bit>
#include <limits>

namespace clipjury {

void PaneBalance::count(const Item& item, int pane, int panes) {
    ++uses_[{item.axis, item.model, panes, pane}];
}

void PaneBalance::place(const Design& design, std::vector<ItemId>& items, Shuffler& random) {
    const auto panes = static_cast<int>(items.size());
    // The random parts of a whole order add up to less than one use, so they only break ties.
    constexpr std::int64_t one_use = 1 << 20;
    std::vector<std::vector<std::int64_t>> cost;
    for (const ItemId id : items) {
        const Item& item = design.item(id);
        auto& row = cost.emplace_back();
        for (int pane = 0; pane < panes; ++pane) {
            row.push_back(one_use * uses_[{item.axis, item.model, panes, pane}] +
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
        count(design.item(items[pane]), pane, panes);
    }
}

}  // namespace clipjury
