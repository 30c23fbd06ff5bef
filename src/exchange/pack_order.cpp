#include "exchange/pack_order.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/random.hpp"
#include "exchange/collect.hpp"

namespace clipjury {
namespace {

Design still_to_score(const Study& study, const Roster& roster, PackOrder& order) {
    const RaterFiles* files = roster.find(order.rater);
    if (files != nullptr) order.rater = files->name;
    const Ledger done = files != nullptr ? read_record(study, roster, *files).ledger : Ledger();
    Assignment work = assign_work(study, roster, readable_records(study, roster), order.rater);
    for (ItemId id; id < work.design.end_item(); ++id) {
        if (done.standing(id)) work.design.items[id.index()].active = false;
    }
    if (std::ranges::none_of(work.design.items, &Item::active)) {
        fail("{} has nothing left to score, so no pack was made.{}{}", order.rater,
             work.idle.empty() ? "" : " ", work.idle);
    }
    return std::move(work.design);
}

}  // namespace

PackOrder order_pack(const Study& study, const std::string& for_rater) {
    if (study.is_pack()) {
        fail("{} is a pack already. Copy the folder, or pack the original study again.",
             study.paths().folder().string());
    }
    const Roster roster = read_roster(study.paths());
    require_locked_rubric(study, roster);
    PackOrder order{.design = study.design()};
    if (!for_rater.empty()) {
        order.rater = checked_rater_name(for_rater);
        order.design = still_to_score(study, roster, order);
    }
    copy_files_at_risk(study.paths(), roster, order.rater);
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
        key.holds.emplace(study.manifest().model(item.model).name,
                          study.manifest().prompt(item.prompt).id);
    }
    return key;
}

void require_empty_place(const Path& out) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (fs::exists(out, error) && !(fs::is_directory(out, error) && fs::is_empty(out, error))) {
        fail("{} is already there, and is not an empty folder. Choose another place for the pack.",
             out.string());
    }
}

}  // namespace clipjury
