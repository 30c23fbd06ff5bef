// Keeps study.toml in step with clips that have been moved, renamed, swapped or replaced.
#pragma once

#include <string>
#include <vector>

#include "core/progress.hpp"
#include "setup/import_source.hpp"
#include "study/study.hpp"

namespace clipjury {

struct MovedClips {
    Manifest manifest;
    std::size_t count = 0;
    std::vector<std::string> notes;  // Whole sentences.
};

// Points each entry whose file is missing at the one of the reading's files that has its bytes. A
// model whose name was changed in all of those paths takes the new name.
MovedClips follow_moved_clips(const Study& study, const ImportReading& reading,
                              const ProgressCallback& progress);

// Stores the identity of each clip that is there, and gives the study an id if it has none. It
// reads no file that is unchanged since this machine last did.
void record_identities(const StudyPaths& paths, Manifest& manifest,
                       const ProgressCallback& progress = ignore_progress);

}  // namespace clipjury
