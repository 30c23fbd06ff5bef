// Cuts names that hold two things. "Wan2.2_5B_tea_pot" could be cut in three places; the right cut
// is the one whose left side is also seen with other right sides, and the other way round.
#pragma once

#include <array>
#include <vector>

#include "scan/fields/field.hpp"

namespace clipjury::scan {

// Views into one name. Only a pattern has a third: its seed.
using Cut = std::array<std::string_view, 3>;

// Takes one of each name's options, and a cut with no data for a name that has none.
std::vector<Cut> choose_cuts(const std::vector<std::vector<Cut>>& options);

// One side of every cut.
Pieces side_of(const std::vector<Cut>& cuts, std::size_t side);

// The best cut of each name at one of its separators. With `or_whole`, a name that begins another
// may also stay whole, with an empty right side.
std::array<Pieces, 2> cut_in_two(const Pieces& names, bool or_whole);

}  // namespace clipjury::scan
