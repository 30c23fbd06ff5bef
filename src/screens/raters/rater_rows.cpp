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
    if (member.can_help) return "Finished, and could take on more";
    if (member.scores.total == 0) return "Nothing to score";
    if (member.scores.done()) return "Finished";
    return fmt::format("{} of {} {}s, {} left", member.scores.scored, member.scores.total,
                       member.noun, rough_duration(member.seconds_left));
}

RaterList read_rater_list(const Path& study, std::span<const std::string> newcomers) {
    const Snapshot snapshot = Snapshot::load(study, Certainty::quick);
    std::map<std::string, RaterRow> rows;
    std::vector<std::string> others(newcomers.begin(), newcomers.end());
    for (const PackSummary& pack : summarise_packs(snapshot.folder)) {
        if (pack.rater.empty() || (pack.cancelled && !pack.returned)) continue;
        others.push_back(pack.rater);
        RaterRow& row = rows[rater_key(pack.rater)];
        row.came_back = row.came_back || pack.returned;
        row.packs_away += pack.returned ? 0 : 1;
    }

    TeamView team = team_view(snapshot, others);
    RaterList list{.title = blind_title(snapshot.study), .skippable = team.skippable};
    for (TeamMember& member : team.members) {
        list.rows.push_back(rows[rater_key(member.name)]);
        list.rows.back().member = std::move(member);
    }
    if (!team.race.empty()) list.notes.push_back(team.race);
    if (!snapshot.problems.empty()) {
        list.notes.push_back(fmt::format("This leaves out {} that cannot be read.",
                                         counted(snapshot.problems.size(), "score file")));
    }
    return list;
}

}  // namespace clipjury
