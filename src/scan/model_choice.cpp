#include "scan/model_choice.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

// It says when or in what order clips were made, and so names no model.
bool names_a_batch(std::string_view name) {
    const std::optional<SeedCut> seed = named_seed(name);
    return name.empty() || is_number(name) || time_stamp_in(name) == name ||
           (seed && seed->before.empty() && seed->after.empty());
}

// Adds the clips that only `more` has, under the name that `groups` has for their group.
Groups completed(Groups groups, const Groups& more) {
    const std::map<std::string, std::string> names = counterparts(more, groups);
    for (const auto& [clip, group] : more)
        groups.emplace(clip, names.contains(group) ? names.at(group) : group);
    return groups;
}

Groups told_under_usual_names(const std::vector<Groups>& candidates, Groups told,
                              const Groups& prompts) {
    for (const Groups& named : candidates) {
        const std::map<std::string, std::string> names = counterparts(told, named);
        const bool has_untold = spread(named, told).size() < count_groups(named);
        if ((names.size() < 2 && !has_untold) || lies_within(prompts, named)) continue;
        for (auto& [clip, model] : told) {
            if (names.contains(model)) model = names.at(model);
        }
        return completed(std::move(told), named);
    }
    return told;
}

// Nothing if the names should give way. Else the greater, the better.
std::optional<std::tuple<bool, double>> rank_as_models(const Groups& named, const Groups& told,
                                                       const Groups& prompts) {
    const bool several_told = count_groups(told) > 1;
    const bool splits_none = lies_within(told, named);
    const bool joins_none = lies_within(named, told);
    // Groups that have no prompt in common are more likely to be prompts or categories.
    const bool compared = spread(named, prompts).size() < 2 || !lies_within(prompts, named);
    const double full = compared ? fullness(named, prompts) : 0;
    if (splits_none && joins_none && (several_told || compared || told.empty()))
        return std::tuple(several_told, full);
    // Folders may hold one model at several settings, or one model with other weights for some
    // prompts. Only the grid can show that.
    constexpr double a_few_gaps = 0.1;
    const double to_beat = !joins_none    ? fullness(told, prompts)
                           : several_told ? fullness(told, prompts) - a_few_gaps
                                          : 0.5;
    if ((splits_none || joins_none) && full > to_beat) return std::tuple(false, full);
    return std::nullopt;
}

}  // namespace

std::vector<Groups> named_models(const Listing& listing, std::span<const Layout> by_names) {
    constexpr std::size_t deepest = 4;
    std::vector<Groups> found(by_names.size() + deepest + 1);
    for (std::size_t i = 0; i < by_names.size(); ++i)
        found[i] = groups_of(by_names[i], &Placement::model);
    for (const Found& clip : listing.clips) {
        const std::vector<std::string_view> folders = split(folder_part(clip.name), "/");
        for (std::size_t depth = 0; depth < std::min(deepest, folders.size()); ++depth)
            found[by_names.size() + depth].emplace(&clip, folders[depth]);
        if (!counter_in(clip.name).empty()) found.back().emplace(&clip, without_seed(clip.name));
    }
    std::erase_if(found, [&](const Groups& groups) {
        const auto batch = [](const auto& entry) { return names_a_batch(entry.second); };
        return 2 * groups.size() <= listing.clips.size() || count_groups(groups) < 2 ||
               std::ranges::all_of(groups, batch);
    });
    return found;
}

Groups choose_models(const std::vector<Groups>& named, const Groups& told, const Groups& prompts) {
    const Groups* best = nullptr;
    std::optional<std::tuple<bool, double>> best_rank;
    for (const Groups& candidate : named) {
        const auto rank = rank_as_models(candidate, told, prompts);
        if (rank <= best_rank) continue;
        best = &candidate;
        best_rank = rank;
    }
    return best != nullptr ? completed(*best, told) : told_under_usual_names(named, told, prompts);
}

}  // namespace clipjury::scan
