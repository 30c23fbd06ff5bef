// Takes returned scores into a study. Each goes into a new file, so nothing is ever replaced.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "record/snapshot.hpp"

namespace clipjury {

struct Collected {
    Path source;
    std::string rater;
    // Of the scores that stand, one for each clip and axis. A repeated trial adds none.
    std::size_t added = 0;
    std::size_t changed = 0;
    std::size_t removed = 0;
    std::size_t total = 0;  // The rater's, afterwards.
    std::size_t new_masks = 0;
    Path stored;  // Empty if the study had all of it already.
    std::vector<std::string> warnings;
    bool picks = false;  // The counts are then of picks.
};

// A folder stands for the files of scores in it, or in its scores/. Throws Error, having changed
// nothing, if any file is damaged, is from another study, or was scored under other rules.
std::vector<Collected> collect(const Snapshot& snapshot, std::span<const Path> files);

// For a terminal or the window.
std::string describe(const Collected& collected);

// A pack's score file is NAME.sqlite, and people copy it into scores/ by hand. This copies, to a
// name of its own, each NAME.sqlite that is from an earlier pack or is that rater's.
void copy_files_at_risk(const StudyPaths& paths, const ScoreFolder& folder,
                        const std::string& rater);

}  // namespace clipjury
