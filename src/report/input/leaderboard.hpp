// Public leaderboards, which the user supplies as a CSV. They never enter a score.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"

namespace clipjury {

struct BoardEntry {
    std::string board;
    std::string date;  // 2026-03-01, or 2026-03 where the file gives no day.
    std::string model;
    double rating = 0;
    std::optional<double> price;

    bool operator==(const BoardEntry&) const = default;
};

// Reads board,date,model,rating and an optional price. Throws Error, naming the line.
std::vector<BoardEntry> read_leaderboard(const Path& file);

}  // namespace clipjury
