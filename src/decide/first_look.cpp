#include "decide/first_look.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "report/compute/statistics.hpp"

namespace clipjury {
namespace {

using PromptSet = std::set<PromptId>;

PromptSet prompts_named(const Study& study, std::span<const std::string> ids) {
    PromptSet prompts;
    for (const std::string& id : ids) {
        if (const auto prompt = study.find_prompt(id)) prompts.insert(*prompt);
    }
    return prompts;
}

// Whether each of the prompts had a rater who had scored all of it by then. A model that had no
// score at all by then came later, and so is not waited for.
bool was_finished(const Study& study, const PromptSet& prompts,
                  std::span<const RaterRecord> records, double time) {
    const Design& design = study.design();
    std::vector<std::set<ItemId>> scored;
    std::set<ModelId> field;
    for (const RaterRecord& record : records) {
        std::set<ItemId>& own = scored.emplace_back();
        for (const StoredEvent& stored : record.events) {
            const Event& event = stored.event;
            if (event.kind != EventKind::score || !event.item || event.at > time) continue;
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

std::optional<std::vector<std::string>> find_first_look(const Study& study,
                                                        const std::optional<LockedTerms>& terms,
                                                        std::span<const RaterRecord> records,
                                                        bool unmade_too) {
    const Manifest& manifest = study.manifest();
    // Each plan of trials lists the prompts that there were when it was made.
    std::multimap<double, PromptSet> fields;
    for (const RaterRecord& record : records) {
        for (const StoredEvent& stored : record.events) {
            if (stored.event.kind != EventKind::plan) continue;
            fields.emplace(stored.event.at, prompts_named(study, stored.prompts));
        }
    }
    PromptSet& now = fields.emplace(std::numeric_limits<double>::infinity(), PromptSet())->second;
    for (const ManifestClip& clip : manifest.clips) now.insert(clip.prompt);
    for (PromptId id; unmade_too && id < manifest.end_prompt(); ++id) now.insert(id);

    PromptSet known = terms ? prompts_named(study, terms->prompts) : fields.begin()->second;
    for (const auto& [time, field] : fields) {
        if (std::ranges::includes(known, field)) continue;
        if (was_finished(study, known, records, time)) {
            std::vector<std::string> ids;
            ids.reserve(known.size());
            for (const PromptId id : known) ids.push_back(manifest.prompt(id).id);
            return ids;
        }
        known.insert(field.begin(), field.end());
    }
    return std::nullopt;
}

}  // namespace clipjury
