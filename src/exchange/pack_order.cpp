#include "exchange/pack_order.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/error.hpp"
#include "core/random.hpp"
#include "decide/assignment.hpp"
#include "decide/work_allocation.hpp"
#include "exchange/collect.hpp"
#include "scoring/line_up.hpp"

namespace clipjury {
namespace {

Design still_to_score(const Snapshot& snapshot, PackOrder& order) {
    if (const RaterRecord* record = snapshot.find(order.rater)) order.rater = record->name;
    if (snapshot.study.manifest().plan.picks) return snapshot.study.design();
    Assignment work = assign_pack(WorkAllocation(snapshot), order.rater);
    if (std::ranges::none_of(work.design.items, &Item::active)) {
        fail("{} has nothing left to score, so no pack was made.{}{}", order.rater,
             work.idle.empty() ? "" : " ", work.idle);
    }
    return std::move(work.design);
}

// `items` are those of one prompt and axis that may be shown.
void add_companions(const Study& study, std::vector<ItemId> items, Design& design, PackKey& key) {
    const auto asked = [&](ItemId id) { return design.item(id).active; };
    std::ranges::stable_partition(items, asked);
    std::vector<Take> takes;
    takes.reserve(items.size());
    for (const ItemId id : items) {
        if (asked(id) && design.item(id).model != design.item(items.front()).model) return;
        takes.push_back({design.item(id).model, design.item(id).seed});
    }
    for (std::vector<std::size_t>& line : line_up(takes)) {
        std::ranges::sort(line);
        if (!asked(items[line.front()])) continue;
        for (std::size_t i = 1; i < line.size() && std::cmp_less(i, design.options.panes); ++i) {
            design.items[items[line[i]].index()].active = true;
            key.companions.insert(study.subject_of(items[line[i]]));
        }
    }
}

}  // namespace

PackOrder order_pack(const Snapshot& snapshot, const std::string& for_rater,
                     const ProgressCallback& progress) {
    const Study& study = snapshot.study;
    if (study.is_pack()) {
        fail("{} is a pack already. Copy the folder, or pack the original study again.",
             study.paths().folder().string());
    }
    require_locked_rubric(study, snapshot.folder);
    PackOrder order{.design = study.design(), .presenter = Presenter(study, progress)};
    order.presenter.require_choices();
    if (!for_rater.empty()) {
        order.rater = checked_rater_name(for_rater);
        order.design = still_to_score(snapshot, order);
        const Ledger& done = snapshot.record_of(order.rater).ledger;
        for (ItemId id; id < order.design.end_item(); ++id) {
            const Item& item = order.design.item(id);
            if (item.active || (study.design().item(id).active && done.standing(id)))
                order.showable[{item.axis, item.prompt}].push_back(id);
        }
    }
    copy_files_at_risk(study.paths(), snapshot.folder, order.rater);
    return order;
}

PackKey new_pack_key(const Study& study, PackOrder& order) {
    StoredEvent plan = name_event(study, {.kind = EventKind::plan});
    PackKey key{.id = random_token(),
                .rater = order.rater,
                .lock = lock_of(study, seconds_since_1970()),
                .study_models = std::move(plan.models),
                .study_prompts = std::move(plan.prompts)};
    for (const Item& item : order.design.items) {
        if (!item.active) continue;
        ++key.scores;
        const ManifestPrompt& prompt = study.manifest().prompt(item.prompt);
        key.holds.emplace(study.manifest().model(item.model).name, prompt.id);
        key.texts.emplace(prompt.id, prompt.text);
        key.shown.emplace(prompt.id, presentation_text(order.presenter.of(item.prompt)));
    }
    for (const auto& [place, items] : order.showable)
        add_companions(study, items, order.design, key);
    return key;
}

}  // namespace clipjury
