#include "scan/groups.hpp"

#include <algorithm>

namespace clipjury::scan {
namespace {

// Empty if no group has more than half.
std::string majority_in(const std::map<std::string, int>& counts) {
    int all = 0;
    for (const auto& [group, count] : counts) all += count;
    for (const auto& [group, count] : counts) {
        if (2 * count > all) return group;
    }
    return {};
}

}  // namespace

Groups groups_of(const Layout& layout, std::string Placement::* field) {
    Groups groups;
    for (const Placement& placed : layout.clips) groups.emplace(placed.clip, placed.*field);
    return groups;
}

std::size_t count_groups(const Groups& groups) {
    std::set<std::string_view> names;
    for (const auto& [clip, name] : groups) names.insert(name);
    return names.size();
}

Spread spread(const Groups& from, const Groups& to) {
    Spread found;
    for (const auto& [clip, group] : from) {
        if (const auto other = to.find(clip); other != to.end()) ++found[group][other->second];
    }
    return found;
}

bool lies_within(const Groups& from, const Groups& to) {
    return std::ranges::all_of(spread(from, to),
                               [](const auto& entry) { return entry.second.size() == 1; });
}

std::map<std::string, std::string> counterparts(const Groups& from, const Groups& to) {
    const Spread back = spread(to, from);
    std::map<std::string, std::string> found;
    for (const auto& [group, counts] : spread(from, to)) {
        const std::string other = majority_in(counts);
        if (!other.empty() && majority_in(back.at(other)) == group) found.emplace(group, other);
    }
    return found;
}

double fullness(const Groups& models, const Groups& prompts) {
    const Spread rows = spread(models, prompts);
    std::size_t cells = 0;
    for (const auto& [model, row] : rows) cells += row.size();
    if (cells == 0) return 0;
    return static_cast<double>(cells) /
           static_cast<double>(rows.size() * spread(prompts, models).size());
}

}  // namespace clipjury::scan
