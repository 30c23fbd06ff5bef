// Reads a source in the way that a study's clips were read, so that new ones join them rightly.
#pragma once

#include "setup/import_source.hpp"
#include "study/study.hpp"

namespace clipjury {

// Whether the source is the study's folder, or holds some of its clips. The study's rules for
// reading a folder are about such a source, and may be wrong for any other.
bool is_own_source(const Study& study, const Path& source);

// With the study's own pattern, if it has one for this source.
ImportSource open_source(const Study& study, const Path& source, const ProgressCallback& progress);

// By the roles that the study has stored, or else in the way that agrees with its clips.
ImportReading read_for(const Study& study, const ImportSource& source);

// The same for the study's own folder, unasked. If the study lists none of the clips there, they
// are all left unplaced.
ImportReading read_own_folder(const Study& study, const ImportSource& folder);

// Whether the reading sorts the study's clips into other models or prompts than it has them in.
bool regroups(const Study& study, const ImportReading& reading);

// Those that set-up would add, and those without a place that are newer than the study. Any thread.
std::size_t count_new_clips(const Study& study, const ProgressCallback& progress);

}  // namespace clipjury
