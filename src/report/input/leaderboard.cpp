#include "report/input/leaderboard.hpp"

#include <array>
#include <map>

#include "core/error.hpp"
#include "core/formats/csv.hpp"
#include "core/text.hpp"
#include "report/input/dates.hpp"

namespace clipjury {

std::vector<BoardEntry> read_leaderboard(const Path& file) {
    constexpr double largest = 1e9;
    const CsvTable table(read_text(file), file.string(),
                         {.required = {"board", "date", "model", "rating"}, .optional = {"price"}});
    const std::vector<std::string> dates = read_dates(table, "date");
    std::vector<BoardEntry> entries;
    std::map<std::array<std::string, 3>, std::pair<std::size_t, BoardEntry>> earlier;
    for (std::size_t row = 0; row < table.size(); ++row) {
        const auto rating = table.number(row, "rating", -largest, largest);
        if (!rating) table.refuse(row, "there is no rating");
        const BoardEntry entry{.board = table.required_text(row, "board"),
                               .date = dates[row],
                               .model = table.required_text(row, "model"),
                               .rating = *rating,
                               .price = table.number(row, "price", 0, largest)};
        const auto [found, is_new] =
            earlier.try_emplace({fold(entry.board), entry.date, fold(entry.model)}, row, entry);
        const auto& [first_row, first] = found->second;
        if (first.rating != entry.rating || first.price != entry.price) {
            table.refuse(
                row, fmt::format("it conflicts with line {}, for the same board, date and model",
                                 table.line(first_row)));
        }
        if (is_new) entries.push_back(entry);
    }
    if (entries.empty()) fail("{} has no ratings under its header.", file.string());
    return entries;
}

}  // namespace clipjury
