// Scores from a spreadsheet, and the choice of models to rank.
#pragma once

#include <span>
#include <string>

#include "core/files.hpp"
#include "core/progress.hpp"
#include "report/input/evidence.hpp"

namespace clipjury {

// Reads rater,model,prompt,seed,axis,score, or a column for each axis in place of the last two.
// Axes go by id or by name, and a rubric with one needs no axis column.
// Throws Error, naming the line, for a score out of range, an unknown axis or
// rows that conflict.
Evidence read_scores_csv(const Path& file, const Rubric& rubric,
                         const ProgressCallback& progress = ignore_progress);

// The evidence with only these models to rank, named in any letter case. No names means all.
// An unknown name is an Error that lists the known ones.
Evidence narrow_to_models(Evidence evidence, std::span<const std::string> names);

}  // namespace clipjury
