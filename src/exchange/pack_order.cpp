#include "exchange/pack_order.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/random.hpp"
#include "decide/assignment.hpp"
#include "decide/work_allocation.hpp"
#include "exchange/collect.hpp"

namespace clipjury {
namespace {

Design still_to_score(const Snapshot& snapshot, PackOrder& order) {
    if (const RaterRecord* record = snapshot.find(order.rater)) order.rater = record->name;
    Assignment work = assign_pack(WorkAllocation(snapshot), order.rater);
    if (std::ranges::none_of(work.design.items, &Item::active)) {
        fail("{} has nothing left to score, so no pack was made.{}{}", order.rater,
             work.idle.empty() ? "" : " ", work.idle);
    }
    return std::move(work.design);
}

}  // namespace

PackOrder order_pack(const Snapshot& snapshot, const std::string& for_rater) {
    const Study& study = snapshot.study;
    if (study.is_pack()) {
        fail("{} is a pack already. Copy the folder, or pack the original study again.",
             study.paths().folder().string());
    }
    require_locked_rubric(study, snapshot.folder);
    PackOrder order{.design = study.design()};
    if (!for_rater.empty()) {
        order.rater = checked_rater_name(for_rater);
        order.design = still_to_score(snapshot, order);
    }
    copy_files_at_risk(study.paths(), snapshot.folder, order.rater);
    return order;
}

PackKey new_pack_key(const Study& study, const PackOrder& order) {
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
    }
    return key;
}

}  // namespace clipjury
