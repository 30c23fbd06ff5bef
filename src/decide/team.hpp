// Who has done what, for the organiser. It names no model, so a blind rater may see it too.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "record/records.hpp"
#include "scoring/pace.hpp"

namespace clipjury {

struct TeamMember {
    std::string name;
    bool has_share = false;  // Else they are offered every prompt.
    Progress scores;         // In a race, of the most that they may be asked for.
    Progress prompts;        // Those that they have finished, of those that are theirs.
    double seconds_left = 0;
    std::string handed_to;  // Whoever has what they did not finish; else empty.
    bool revealed = false;

    [[nodiscard]] bool can_hand_over() const {
        return has_share && handed_to.empty() && !scores.done();
    }
};

struct TeamView {
    std::vector<TeamMember> members;  // By name, also those who are listed and have not begun.
    std::string race;                 // Where a race stands, in a sentence or two; else empty.
};

// It records nothing. Any thread.
TeamView team_view(const Study& study, const Roster& roster, std::span<const RaterRecord> records);

// The pace of all the scores in the study together.
Pace team_pace(const Study& study, std::span<const RaterRecord> records);

// Gives all that `from` has not finished to `to`, who need not be listed. An empty `to` hands it
// back. Throws Error, and changes nothing, if that makes no sense.
void hand_over(StudyPlan& plan, const std::string& from, const std::string& to);

}  // namespace clipjury
