// Who has done what, for the organiser. It names no model, so a blind rater may see it too.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "record/snapshot.hpp"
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
    std::vector<Progress> axes;  // `scores`, axis by axis.
    bool can_help = false;       // They are finished, and could score what holds a race up.
    const char* noun = "score";  // What `scores` counts.

    [[nodiscard]] bool can_hand_over() const {
        return has_share && handed_to.empty() && !scores.done();
    }
};

struct TeamView {
    std::vector<TeamMember> members;     // By name, also those who are listed and have not begun.
    std::string race;                    // Where a race stands, in a sentence or two; else empty.
    std::vector<std::string> skippable;  // The prompts that hold it up, and that nobody has begun.
};

// `newcomers` are listed too, though the study may not know of them. Any thread.
TeamView team_view(const Snapshot& snapshot, std::span<const std::string> newcomers = {});

// The pace of all the scores in the study together.
Pace team_pace(const Snapshot& snapshot);

// Gives all that `from` has not finished to `to`, who need not be listed. An empty `to` hands it
// back. Throws Error, and changes nothing, if that makes no sense.
void hand_over(StudyPlan& plan, const std::string& from, const std::string& to);

// Has a race pass over these prompts, or take them again. Throws Error, and changes nothing, if the
// study is not a race, or if someone has begun one that is to be skipped.
void skip_prompts(const Snapshot& snapshot, std::span<const std::string> prompts, bool skip = true);

}  // namespace clipjury
