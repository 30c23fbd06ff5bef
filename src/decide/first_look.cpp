#include "decide/first_look.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "report/compute/statistics.hpp"

namespace clipjury {
namespace {

using PromptSet = std::set<PromptId>;
using PlanPrompts = std::map<std::string_view, PromptSet>;  // By the plan's id.

// Whether each of the prompts has a rater who scored all of it while the study had no others. A
// model with no such score came later, and so is not waited for.
bool was_finished(const Snapshot& snapshot, const PlanPrompts& plans, const PromptSet& prompts) {
    const Design& design = snapshot.study.design();
    std::set<std::string_view> early_plans;
    for (const auto& [id, listed] : plans) {
        if (std::ranges::includes(prompts, listed)) early_plans.insert(id);
    }
    std::vector<std::set<ItemId>> scored;
    std::set<ModelId> field;
    for (const RaterRecord& record : snapshot.records) {
        std::set<ItemId>& own = scored.emplace_back();
        for (const StoredEvent& stored : record.events) {
            const Event& event = stored.event;
            if (event.kind != EventKind::score || !event.item || !early_plans.contains(stored.plan))
                continue;
            own.insert(*event.item);
            field.insert(design.item(*event.item).model);
        }
    }
    std::map<PromptId, std::vector<ItemId>> asked;
    for (ItemId id; id < design.end_item(); ++id) {
        const Item& item = design.item(id);
        if (item.active && field.contains(item.model) && prompts.contains(item.prompt)) {
            asked[item.prompt].push_back(id);
        }
    }
    return field.size() > 1 && asked.size() >= fewest_prompts_for_interval &&
           std::ranges::all_of(asked, [&](const auto& prompt) {
               return std::ranges::any_of(scored, [&](const std::set<ItemId>& own) {
                   return std::ranges::all_of(prompt.second,
                                              [&](ItemId id) { return own.contains(id); });
               });
           });
}

}  // namespace

std::optional<std::vector<std::string>> find_first_look(const Snapshot& snapshot, bool unmade_too) {
    const Manifest& manifest = snapshot.study.manifest();
    if (!manifest.plan.first_look.empty()) return manifest.plan.first_look;
    PromptSet now;
    for (const ManifestClip& clip : manifest.clips) now.insert(clip.prompt);
    for (PromptId id; unmade_too && id < manifest.end_prompt(); ++id) now.insert(id);

    PlanPrompts plans;
    std::set<std::pair<std::size_t, PromptSet>> smaller_studies;
    for (const RaterRecord& record : snapshot.records) {
        for (const StoredEvent& stored : record.events) {
            if (stored.event.kind != EventKind::plan) continue;
            PromptSet& listed = plans[stored.id];
            for (const std::string& id : stored.prompts) {
                if (const auto prompt = snapshot.study.find_prompt(id)) listed.insert(*prompt);
            }
            if (!std::ranges::includes(listed, now)) smaller_studies.emplace(listed.size(), listed);
        }
    }
    for (const auto& [size, prompts] : smaller_studies) {
        if (!was_finished(snapshot, plans, prompts)) continue;
        std::vector<std::string> ids;
        ids.reserve(size);
        for (const PromptId id : prompts) ids.push_back(manifest.prompt(id).id);
        return ids;
    }
    return std::nullopt;
}

}  // namespace clipjury
