// Reads a file that came back from a browser pack, for collect().
#pragma once

#include "exchange/web/returned_file.hpp"
#include "record/score_file.hpp"
#include "study/study.hpp"

namespace clipjury {

// Changes nothing. Throws Error, with the cause, for a file that is from another study, is damaged
// or too large, or breaks a rule of scoring.
ScoreFile read_web_scores(const Study& study, const Path& file);

}  // namespace clipjury
