#include "scan/fields/groups.hpp"

#include <algorithm>

namespace clipjury::scan {
namespace {

// The number of clips in each pair of groups.
std::map<std::pair<int, int>, int> shared_clips(const Groups& a, const Groups& b) {
    std::map<std::pair<int, int>, int> clips;
    for (std::size_t clip = 0; clip < a.of.size(); ++clip) {
        if (a.of[clip] != no_group && b.of[clip] != no_group) ++clips[{a.of[clip], b.of[clip]}];
    }
    return clips;
}

}  // namespace

int Groups::clips() const {
    return static_cast<int>(std::ssize(of) - std::ranges::count(of, no_group));
}

Groups combined(const Groups& a, const Groups& b) {
    GroupsBuilder<std::pair<int, int>> pairs;
    for (std::size_t clip = 0; clip < a.of.size(); ++clip) {
        const bool neither = a.of[clip] == no_group && b.of[clip] == no_group;
        neither ? pairs.skip() : pairs.add({a.of[clip], b.of[clip]});
    }
    return std::move(pairs.groups);
}

Grid::Grid(const Groups& down, const Groups& across) {
    std::vector<int> in_row(static_cast<std::size_t>(down.count));
    std::vector<int> in_column(static_cast<std::size_t>(across.count));
    for (const auto& [cell, clips] : shared_clips(down, across)) {
        const int before = in_row[static_cast<std::size_t>(cell.first)]++;
        if (before == 0) ++rows;
        if (before == 1) ++wide_rows;
        if (in_column[static_cast<std::size_t>(cell.second)]++ == 0) ++columns;
        ++cells;
    }
}

std::map<int, int> counterparts(const Groups& from, const Groups& to) {
    const std::map<std::pair<int, int>, int> shared = shared_clips(from, to);
    std::map<int, int> in_from;
    std::map<int, int> in_to;
    for (const auto& [cell, clips] : shared) {
        in_from[cell.first] += clips;
        in_to[cell.second] += clips;
    }
    std::map<int, int> found;
    for (const auto& [cell, clips] : shared) {
        if (2 * clips > std::max(in_from[cell.first], in_to[cell.second])) found.insert(cell);
    }
    return found;
}

}  // namespace clipjury::scan
