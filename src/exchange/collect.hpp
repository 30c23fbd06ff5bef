// Takes returned scores into a study. Each goes into a new file, so nothing is ever replaced.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "record/roster.hpp"

namespace clipjury {

struct Collected {
    Path source;
    std::string rater;
    std::size_t new_scores = 0;
    std::size_t new_masks = 0;
    Path stored;  // Empty if the study had all of it already.
    std::vector<std::string> warnings;
};

// Reads a returned file that is not SQLite, or throws Error. Its lock is taken from the pack's key.
using ForeignReader = std::function<ScoreFile(const Study&, const Path&)>;

// A folder stands for the score files in it, or in its scores/. Throws Error, having changed
// nothing, if any file is damaged, is from another study, or was scored under other rules.
std::vector<Collected> collect(const Study& study, std::span<const Path> files,
                               const ForeignReader& read_foreign = {});

// One sentence, for a terminal or the window.
std::string describe(const Collected& collected);

// A pack's score file is NAME.sqlite, and people copy it into scores/ by hand. This copies, to a
// name of its own, each NAME.sqlite that is from an earlier pack or is that rater's.
void copy_files_at_risk(const StudyPaths& paths, const Roster& roster, const std::string& rater);

}  // namespace clipjury
