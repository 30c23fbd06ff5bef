// Clips that have arrived in a study's folder since it was last set up.
#pragma once

#include "setup/import_source.hpp"
#include "study/study.hpp"

namespace clipjury {

// What the study's folder holds, read in the way that the study's own clips go by. If they go by
// no names, neither do the new ones, and all are unplaced.
ImportReading read_own_folder(const Study& study, const ProgressCallback& progress);

// Those that set-up would add, and those without a place that are newer than the study. Any thread.
std::size_t count_new_clips(const Study& study, const ProgressCallback& progress);

}  // namespace clipjury
