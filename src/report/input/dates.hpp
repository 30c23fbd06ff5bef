// Dates as spreadsheets in different countries write them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/formats/csv.hpp"

namespace clipjury {

// Each row's date as 2026-03-01, or as 2026-03 where it has no day. 01/03/2026 is refused unless
// another row shows whether the day or the month comes first.
std::vector<std::string> read_dates(const CsvTable& table, std::string_view column);

}  // namespace clipjury
