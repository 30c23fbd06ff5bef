#include "scoring/plan.hpp"

#include <algorithm>
#include <map>

#include "core/geometry.hpp"
#include "scoring/line_up.hpp"
#include "scoring/placement.hpp"

namespace clipjury {
namespace {

using Group = std::vector<ItemId>;

// One model's items on one prompt and axis.
struct Stock {
    Group waiting;
    Group scored;
};
using PromptStock = std::map<ModelId, Stock>;

class Planner {
public:
    Planner(const Design& design, const Ledger& before, std::uint64_t seed)
        : design_(design), before_(before), random_(seed) {}

    std::vector<Trial> plan() {
        std::map<std::pair<int, AxisId>, std::map<PromptId, PromptStock>> blocks;
        for (ItemId id; id < design_.end_item(); ++id) {
            const Item& item = design_.item(id);
            const auto standing = before_.standing(id);
            if (standing) balance_.count(design_, id, standing->pane, standing->panes);
            if (!item.active) continue;
            const int round = design_.round_of(item.prompt);
            Stock& stock = blocks[{round, item.axis}][item.prompt][item.model];
            (standing ? stock.scored : stock.waiting).push_back(id);
        }
        std::vector<Trial> trials;
        for (auto& [block, prompts] : blocks) {
            const auto [round, axis] = block;
            std::vector<Group> groups;
            for (auto& [prompt, stock] : prompts) {
                if (design_.axis(axis).scope == Scope::seeds) {
                    add_seed_groups(stock, groups);
                } else {
                    add_clip_groups(stock, groups);
                }
            }
            random_.shuffle(groups);
            add_repeats(axis, groups);
            for (Group& group : groups) trials.push_back(lay_out(group, round));
        }
        return trials;
    }

private:
    void add_clip_groups(const PromptStock& stock, std::vector<Group>& groups) {
        Group all;
        for (const auto& [model, items] : stock) {
            all.insert(all.end(), items.waiting.begin(), items.waiting.end());
            all.insert(all.end(), items.scored.begin(), items.scored.end());
        }
        random_.shuffle(all);
        const auto waits = [&](ItemId id) { return !before_.standing(id); };
        std::ranges::stable_partition(all, waits);
        std::vector<Take> takes;
        takes.reserve(all.size());
        for (const ItemId id : all)
            takes.push_back({design_.item(id).model, design_.item(id).seed});
        const std::size_t first = groups.size();
        for (const std::vector<std::size_t>& line : line_up(takes)) {
            Group waiting;
            Group scored;
            for (const std::size_t i : line) (waits(all[i]) ? waiting : scored).push_back(all[i]);
            split_evenly(waiting, scored, baseline_for(all, line), groups);
        }
        for (Group& group : std::span(groups).subspan(first)) {
            if (group.size() == 1 && design_.options.panes > 1) add_rival(all, group);
        }
    }

    // The baseline's take in this line-up, else any of its takes.
    [[nodiscard]] std::optional<ItemId> baseline_for(const Group& all,
                                                     std::span<const std::size_t> line) const {
        if (design_.options.panes == 1) return std::nullopt;
        const auto is_baseline = [&](ItemId id) {
            return design_.item(id).model == design_.baseline;
        };
        for (const std::size_t i : line) {
            if (is_baseline(all[i])) return all[i];
        }
        const auto any = std::ranges::find_if(all, is_baseline);
        return any == all.end() ? std::nullopt : std::optional(*any);
    }

    // One of the same seed, if there is any.
    void add_rival(Group rivals, Group& group) {
        const Item& own = design_.item(group.front());
        std::erase_if(rivals, [&](ItemId id) { return design_.item(id).model == own.model; });
        random_.shuffle(rivals);
        std::ranges::stable_partition(rivals,
                                      [&](ItemId id) { return design_.item(id).seed == own.seed; });
        if (!rivals.empty()) group.push_back(rivals.front());
    }

    // The baseline has a pane in each of the trials.
    void split_evenly(Group& waiting, Group& scored, std::optional<ItemId> baseline,
                      std::vector<Group>& groups) {
        if (waiting.empty()) return;
        for (Group* pile : {&waiting, &scored}) {
            std::erase(*pile, baseline);
            random_.shuffle(*pile);
        }
        const auto panes = static_cast<std::size_t>(design_.options.panes - (baseline ? 1 : 0));
        std::vector<Group> split(
            std::max<std::size_t>(1, (waiting.size() + scored.size() + panes - 1) / panes));
        std::size_t dealt = 0;
        for (const Group* pile : {&waiting, &scored}) {
            for (const ItemId id : *pile) split[dealt++ % split.size()].push_back(id);
        }
        // The others hold nothing new.
        split.resize(std::clamp<std::size_t>(waiting.size(), 1, split.size()));
        for (Group& group : split) {
            if (baseline) group.push_back(*baseline);
            groups.push_back(std::move(group));
        }
    }

    void add_seed_groups(const PromptStock& stock, std::vector<Group>& groups) {
        Group scored;
        bool any_waiting = false;
        for (const auto& [model, items] : stock) {
            for (const ItemId id : items.waiting) groups.push_back({id});
            any_waiting = any_waiting || !items.waiting.empty();
            scored.insert(scored.end(), items.scored.begin(), items.scored.end());
        }
        if (any_waiting && !scored.empty())
            groups.push_back({scored[random_.below(scored.size())]});
    }

    // A repeat comes after its original, and not straight after where there is any choice.
    void add_repeats(AxisId axis, std::vector<Group>& groups) {
        // Carried over, or short rounds would have none. A race has a new plan for each round, so
        // there the count starts from a random fraction.
        const auto [entry, is_new] = repeats_owed_.try_emplace(axis, 0);
        double& owed = entry->second;
        if (is_new && !design_.rounds.empty()) {
            owed = (static_cast<double>(random_.below(99)) - 49) / 100;
        }
        owed += design_.options.repeats * static_cast<double>(groups.size());
        std::vector<Group> originals(groups.begin(), groups.end() - (groups.size() > 1 ? 1 : 0));
        random_.shuffle(originals);
        originals.resize(std::min<std::size_t>(originals.size(), std::max(0, nearest(owed))));
        owed -= static_cast<double>(originals.size());
        for (const Group& original : originals) {
            const auto after =
                static_cast<std::size_t>(std::ranges::find(groups, original) - groups.begin());
            const std::size_t earliest = std::min(after + 2, groups.size());
            const std::size_t at = earliest + random_.below(groups.size() - earliest + 1);
            groups.insert(groups.begin() + static_cast<std::ptrdiff_t>(at), original);
        }
    }

    Trial lay_out(Group& group, int round) {
        balance_.place(design_, group, random_);
        const Item& first = design_.item(group.front());
        Trial trial{first.axis, first.prompt, round};
        for (const ItemId id : group) {
            std::vector<ClipId> clips = design_.item(id).clips;
            random_.shuffle(clips);
            for (const ClipId clip : clips) trial.panes.push_back({id, clip});
        }
        return trial;
    }

    const Design& design_;
    const Ledger& before_;
    Shuffler random_;
    PaneBalance balance_;
    std::map<AxisId, double> repeats_owed_;
};

}  // namespace

std::vector<Trial> make_plan(const Design& design, const Ledger& before, std::uint64_t seed) {
    return Planner(design, before, seed).plan();
}

}  // namespace clipjury
