#include "report/context/boards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "core/text.hpp"

namespace clipjury {
namespace {

using BoardEntries = std::vector<const BoardEntry*>;

// "Veo 3.1" is "veo-3.1". Nothing looser is tried: "veo-3.1-fast" is another model.
std::string loose_name(std::string_view name) {
    std::string key = fold(name);
    std::erase_if(key, [](char c) { return c == ' ' || c == '-' || c == '_'; });
    return key;
}

BoardRow* matching_row(std::vector<BoardRow>& rows, const std::string& name) {
    for (const auto key_of : {fold, loose_name}) {
        const std::string key = key_of(name);
        for (BoardRow& row : rows) {
            if (row.our_name.empty() && key_of(row.model) == key) return &row;
        }
    }
    return nullptr;
}

std::vector<std::string> reversed_pairs(const std::vector<BoardRow>& rows,
                                        std::span<const ModelResult> ours) {
    const auto shown = [&](const BoardRow& row) -> const std::string& {
        return std::ranges::find(ours, row.our_name, &ModelResult::name)->display_name;
    };
    std::vector<BoardRow> ranked;
    std::ranges::copy_if(rows, std::back_inserter(ranked),
                         [](const BoardRow& row) { return row.our_rank.has_value(); });
    std::vector<std::string> sentences;
    for (const BoardRow& above : ranked) {
        for (const BoardRow& below : ranked) {
            if (above.rank >= below.rank || above.our_rank <= below.our_rank) continue;
            sentences.push_back(fmt::format(
                "The leaderboard puts {} above {}; this study has them the other way round.",
                shown(above), shown(below)));
        }
    }
    return sentences;
}

BoardResult one_board(BoardEntries entries, std::span<const ModelResult> ours) {
    const auto [first, last] = std::ranges::minmax(entries, {}, &BoardEntry::date);
    BoardResult board{
        .name = entries.front()->board,
        .date = first->date == last->date ? first->date : first->date + " to " + last->date};
    std::ranges::sort(entries, [](const BoardEntry* a, const BoardEntry* b) {
        return std::tie(b->rating, a->model) < std::tie(a->rating, b->model);
    });
    for (const BoardEntry* entry : entries) {
        const bool tied = !board.rows.empty() && board.rows.back().rating == entry->rating;
        board.rows.push_back(
            {.model = entry->model,
             .rating = entry->rating,
             .rank = tied ? board.rows.back().rank : static_cast<int>(board.rows.size()) + 1,
             .price = entry->price});
    }
    for (const ModelResult& model : ours) {
        BoardRow* row = matching_row(board.rows, model.name);
        if (row == nullptr) row = matching_row(board.rows, model.display_name);
        if (row == nullptr) {
            board.not_on_board.push_back(model.name);
            continue;
        }
        row->our_name = model.name;
        row->our_rank = model.rank;
        if (!row->price) row->price = model.price;
    }
    for (const BoardRow& row : board.rows) {
        if (row.our_name.empty() && !ours.empty()) board.not_in_study.push_back(row.model);
    }
    board.order_differs = reversed_pairs(board.rows, ours);
    return board;
}

}  // namespace

std::vector<BoardResult> compare_with_boards(std::span<const BoardEntry> entries,
                                             std::span<const ModelResult> ours) {
    std::map<std::string, BoardEntries> by_name;
    for (const BoardEntry& entry : entries) by_name[fold(entry.board)].push_back(&entry);

    std::vector<BoardResult> boards;
    for (const auto& [name, listed] : by_name) {
        std::set<std::string> models;
        for (const BoardEntry* entry : listed) models.insert(fold(entry->model));
        const bool snapshots = models.size() < listed.size();
        std::map<std::string, BoardEntries, std::greater<>> by_date;
        for (const BoardEntry* entry : listed)
            by_date[snapshots ? entry->date : ""].push_back(entry);
        for (const auto& [date, snapshot] : by_date) boards.push_back(one_board(snapshot, ours));
    }
    return boards;
}

}  // namespace clipjury
