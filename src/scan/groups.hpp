// A way to sort clips into named groups, and how two such ways stand to each other.
#pragma once

#include <map>
#include <set>
#include <string>

#include "scan/layout.hpp"

namespace clipjury::scan {

// Each clip's group. A clip that has none is not there.
using Groups = std::map<const Found*, std::string>;

Groups groups_of(const Layout& layout, std::string Placement::* field);
std::size_t count_groups(const Groups& groups);

// For each group of `from`, the groups of `to` that its clips are in, and how many in each.
using Spread = std::map<std::string, std::map<std::string, int>>;
Spread spread(const Groups& from, const Groups& to);

// Whether each group of `from` lies within one of `to`, as far as both have the clips.
bool lies_within(const Groups& from, const Groups& to);

// The group of `to` for each of `from` whose clips are mostly in it, and are most of it.
std::map<std::string, std::string> counterparts(const Groups& from, const Groups& to);

// The share of the pairs of a model and a prompt that have a clip.
double fullness(const Groups& models, const Groups& prompts);

}  // namespace clipjury::scan
