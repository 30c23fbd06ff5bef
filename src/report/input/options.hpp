// What a reader can ask of a report besides the evidence itself.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/input/evidence.hpp"
#include "report/input/leaderboard.hpp"

namespace clipjury {

struct WhatIfWeight {
    std::string axis;  // The id.
    double weight = 0;

    bool operator==(const WhatIfWeight&) const = default;
};

struct ReportOptions {
    std::vector<WhatIfWeight> what_if;  // Axes that are not named keep the rubric's weight.
    std::vector<BoardEntry> leaderboard;
    std::optional<Evidence> against;  // An older study with the same rubric.
};

// Reads "axis=weight,axis=weight", with axes by id or by name. A weight may be 0. Throws Error.
std::vector<WhatIfWeight> parse_what_if(std::string_view text, const Rubric& rubric);

}  // namespace clipjury
