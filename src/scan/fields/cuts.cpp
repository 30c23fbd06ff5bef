#include "scan/fields/cuts.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>

#include "scan/fields/vocabulary.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

// Numbers each name, with one number for all its spellings.
class NameNumbers {
public:
    int operator()(std::string_view name) {
        const auto known = by_spelling_.find(name);
        if (known != by_spelling_.end()) return known->second;
        const auto next = static_cast<int>(by_key_.size());
        return by_spelling_[name] = by_key_.try_emplace(name_key(name), next).first->second;
    }

private:
    std::unordered_map<std::string_view, int> by_spelling_;
    std::unordered_map<std::string, int> by_key_;
};

// How much the text between the first two sides looks like the border of two fields.
int border_strength(const Cut& cut) {
    const auto [left, right] = std::minmax(
        cut[0], cut[1], [](std::string_view a, std::string_view b) { return a.data() < b.data(); });
    const std::string_view gap = lying_between(left, right);
    const int strength = gap.size() > 1 ? 6 : gap == "_" ? 4 : gap == "-" ? 2 : 0;
    const std::string_view word = right.substr(0, right.find_first_of(separators));
    const std::string_view before = left.substr(left.find_last_of(separators) + 1);
    if (before != left && listed("a A an An the The", before)) return strength - 5;
    return strength + (is_variant_word(word) ? -3 : names_a_model_family(word) == 1 ? 3 : 0);
}

// With nothing else to go on, a model's name is short and a seed is a number or one word.
auto plausibility(const Cut& cut) {
    return std::tuple(border_strength(cut), -std::ssize(cut[0]),
                      is_number(cut[2]) ? std::ssize(cut[2]) : -std::ssize(cut[2]));
}

template <typename Rank>
std::vector<Cut> best_options(const std::vector<std::vector<Cut>>& options, Rank rank) {
    std::vector<Cut> cuts;
    cuts.reserve(options.size());
    for (const std::vector<Cut>& offered : options)
        cuts.push_back(offered.empty() ? Cut{} : *std::ranges::max_element(offered, {}, rank));
    return cuts;
}

// The option whose sides are seen with the most other sides among `seen`.
std::vector<Cut> best_by_company(const std::vector<std::vector<Cut>>& options,
                                 const std::vector<std::vector<Cut>>& seen) {
    NameNumbers lefts;
    NameNumbers rights;
    std::unordered_map<int, std::set<int>> rights_of;
    std::unordered_map<int, std::set<int>> lefts_of;
    for (const std::vector<Cut>& offered : seen) {
        for (const Cut& cut : offered) {
            rights_of[lefts(cut[0])].insert(rights(cut[1]));
            lefts_of[rights(cut[1])].insert(lefts(cut[0]));
        }
    }
    return best_options(options, [&](const Cut& cut) {
        const std::size_t across = rights_of[lefts(cut[0])].size();
        const std::size_t down = lefts_of[rights(cut[1])].size();
        return std::tuple(std::min(across, down), across * down, plausibility(cut));
    });
}

int overlap_of(const std::vector<Cut>& cuts) {
    const auto groups = [&](std::size_t side) {
        return make_field(Field::Kind::words, side_of(cuts, side)).groups;
    };
    return Grid(groups(0), groups(1)).overlap();
}

}  // namespace

Pieces side_of(const std::vector<Cut>& cuts, std::size_t side) {
    Pieces pieces;
    pieces.reserve(cuts.size());
    for (const Cut& cut : cuts) pieces.push_back(cut.at(side));
    return pieces;
}

std::vector<Cut> choose_cuts(const std::vector<std::vector<Cut>>& options) {
    // Where a missing clip has made a few names differ from the rest, the rest outvote them.
    std::vector<Cut> by_company = best_by_company(options, options);
    std::vector<std::vector<Cut>> chosen;
    chosen.reserve(options.size());
    for (const Cut& cut : by_company) chosen.emplace_back(cut[0].empty() ? 0 : 1, cut);
    by_company = best_by_company(options, chosen);
    // Prompts that share words ("red_car", "red_bus", "blue_car") can mislead the count.
    std::vector<Cut> by_look = best_options(options, plausibility);
    return overlap_of(by_look) > overlap_of(by_company) ? by_look : by_company;
}

std::array<Pieces, 2> cut_in_two(const Pieces& names, bool or_whole) {
    std::unordered_map<std::string_view, std::size_t> places;  // In `options`.
    std::vector<std::string_view> distinct;
    std::vector<std::vector<Cut>> options;
    std::set<std::string_view> beginnings;
    for (const std::string_view name : names) {
        if (!places.try_emplace(name, options.size()).second) continue;
        distinct.push_back(name);
        options.emplace_back();
        for (const std::string_view word : split(name, "_- /")) {
            const std::string_view left = without_separators(name.substr(0, offset_in(name, word)));
            if (left.empty()) continue;
            options.back().push_back({left, name.substr(offset_in(name, word))});
            beginnings.insert(left);
        }
    }
    for (std::size_t i = 0; or_whole && i < distinct.size(); ++i) {
        if (beginnings.contains(distinct[i]))
            options[i].push_back({distinct[i], distinct[i].substr(distinct[i].size())});
    }
    const std::vector<Cut> cuts = choose_cuts(options);
    std::array<Pieces, 2> sides{Pieces(names.size()), Pieces(names.size())};
    for (std::size_t clip = 0; clip < names.size(); ++clip) {
        const std::size_t place = places.at(names[clip]);
        for (std::size_t side = 0; side < 2 && !options[place].empty(); ++side) {
            const std::string_view piece = cuts[place].at(side);
            sides.at(side)[clip] =
                names[clip].substr(offset_in(distinct[place], piece), piece.size());
        }
    }
    return sides;
}

}  // namespace clipjury::scan
