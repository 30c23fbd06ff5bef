#include "screens/raters/rater_rows.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "core/text.hpp"
#include "decide/overview.hpp"

namespace clipjury {

std::string RaterRow::share_words() const {
    if (!member.handed_to.empty()) return "Handed over to " + member.handed_to;
    if (!member.has_share) return "Every prompt";
    return "A share of " + counted(static_cast<std::size_t>(member.prompts.total), "prompt");
}

std::string RaterRow::pack_words() const {
    if (packs_away > 0) return came_back ? "A later pack is out" : "Not back yet";
    if (came_back) return member.scores.done() ? "Came back" : "Came back in part";
    return member.scores.scored > 0 ? "Scores in clipjury" : "No pack yet";
}

std::string RaterRow::progress_words() const {
    if (member.scores.total == 0) return "Nothing to score";
    if (member.scores.done()) return "Finished";
    return fmt::format("{} of {} scores, {} left", member.scores.scored, member.scores.total,
                       rough_duration(member.seconds_left));
}

RaterList read_rater_list(const Path& study, std::span<const std::string> newcomers) {
    const Study loaded = Study::load(study);
    const Roster roster = read_roster(loaded.paths());
    std::vector<std::string> problems;
    std::vector<RaterRecord> records = readable_records(loaded, roster, &problems);

    // The team knows of those with a share or a record, so the others are given an empty record.
    std::map<std::string, RaterRow> rows;
    for (const RaterRecord& record : records) rows[rater_key(record.name)] = {};
    for (const ManifestRater& rater : loaded.manifest().plan.raters)
        rows[rater_key(rater.name)] = {};
    const auto row_of = [&](const std::string& name) -> RaterRow& {
        const auto [row, is_new] = rows.try_emplace(rater_key(name));
        if (is_new) records.push_back({.name = name});
        return row->second;
    };
    for (const std::string& name : newcomers) row_of(name);
    for (const PackSummary& pack : summarise_packs(roster)) {
        if (pack.rater.empty() || (pack.cancelled && !pack.returned)) continue;
        RaterRow& row = row_of(pack.rater);
        row.came_back = row.came_back || pack.returned;
        row.packs_away += pack.returned ? 0 : 1;
    }

    TeamView team = team_view(loaded, roster, records);
    RaterList list{.title = blind_title(loaded)};
    for (TeamMember& member : team.members) {
        list.rows.push_back(rows[rater_key(member.name)]);
        list.rows.back().member = std::move(member);
    }
    if (!team.race.empty()) list.notes.push_back(team.race);
    if (!problems.empty()) {
        list.notes.push_back(fmt::format("This leaves out {} that cannot be read.",
                                         counted(problems.size(), "score file")));
    }
    return list;
}

}  // namespace clipjury
