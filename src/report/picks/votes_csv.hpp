// Picks in a spreadsheet: a row for each pane of each trial.
#pragma once

#include <string>

#include "core/files.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

// Reads trial,rater,prompt,seed,model,picked. Throws Error, naming the line, for a trial with one
// pane, a repeated row, or a `picked` that is neither 0 nor 1.
Evidence read_votes_csv(const Path& file);

// The card's votes, as read_votes_csv takes them back.
std::string votes_as_csv(const Scorecard& card);

// One row for each model.
std::string picks_as_table_csv(const Scorecard& card);

}  // namespace clipjury
