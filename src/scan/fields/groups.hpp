// A way to sort a folder's clips into groups, and how two such ways stand to each other.
#pragma once

#include <map>
#include <vector>

namespace clipjury::scan {

inline constexpr int no_group = -1;

struct Groups {
    std::vector<int> of;  // For each clip of the listing, from 0; or no_group.
    int count = 0;

    [[nodiscard]] bool varies() const { return count > 1; }
    // The clips that have a group.
    [[nodiscard]] int clips() const;
};

// Numbers the groups in the order that they are met.
template <typename Key>
class GroupsBuilder {
public:
    void add(const Key& key) {
        groups.of.push_back(numbers_.try_emplace(key, groups.count).first->second);
        groups.count = static_cast<int>(numbers_.size());
    }
    void skip() { groups.of.push_back(no_group); }

    Groups groups;

private:
    std::map<Key, int> numbers_;
};

// A group for each pair of groups that has a clip.
Groups combined(const Groups& a, const Groups& b);

// How the clips that both have fill a table with one's groups down and the other's across.
struct Grid {
    Grid(const Groups& down, const Groups& across);

    [[nodiscard]] double fullness() const {
        return cells == 0 ? 0 : static_cast<double>(cells) / rows / columns;
    }
    // Cells beyond the fewest that would link every row and column. Above 0, names recur as they
    // would not by chance; below 0, some rows share no column with the others.
    [[nodiscard]] int overlap() const { return cells - (rows + columns - 1); }

    int rows = 0;
    int columns = 0;
    int cells = 0;
    int wide_rows = 0;  // Those with several cells.
};

// Whether a clip's group in `from` settles its group in `to`.
inline bool determines(const Groups& from, const Groups& to) {
    return Grid(from, to).wide_rows == 0;
}

inline bool is_same_grouping(const Groups& a, const Groups& b) {
    return determines(a, b) && determines(b, a);
}

// The group of `to` for each of `from` whose clips are mostly in it, and are most of it.
std::map<int, int> counterparts(const Groups& from, const Groups& to);

}  // namespace clipjury::scan
