// Who has a file in scores/, and the rubric that their first scores locked.
#pragma once

#include <string>
#include <vector>

#include "study/scores/score_file.hpp"
#include "study/study.hpp"

namespace clipjury {

struct UnreadableScores {
    Path path;
    std::string message;
};

struct Roster {
    std::vector<ScoreFileHead> files;  // One for each rater, by name.
    std::vector<UnreadableScores> unreadable;
    std::vector<std::string> notes;  // Sentences on files that are empty or share a name.

    // Names match in any letter case. Throws Error if the file named after the rater is unreadable.
    [[nodiscard]] const ScoreFileHead* find(const std::string& rater) const;
    // The earliest one.
    [[nodiscard]] const RubricLock* lock() const;
};

Roster read_roster(const StudyPaths& paths);

// Throws Error, naming each change and the way back, if any rater scored under other rules.
void require_locked_rubric(const Study& study, const Roster& roster);

// Where a new rater's file goes. Throws Error for a name that cannot be a file's.
ScoreFileHead new_score_file(const Study& study, const std::string& rater);

}  // namespace clipjury
