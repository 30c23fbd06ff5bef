// Public leaderboards set beside the study's own order.
#pragma once

#include <span>
#include <vector>

#include "report/input/leaderboard.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

// One result for each board. A board that lists a model on several dates gives one for each date.
std::vector<BoardResult> compare_with_boards(std::span<const BoardEntry> entries,
                                             std::span<const ModelResult> ours);

}  // namespace clipjury
