// Adds what is new in a source to a study whose author may have renamed and moved things since.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "inspect/inspection.hpp"
#include "setup/import_source.hpp"

namespace clipjury {

struct MergedImport {
    Manifest manifest;                     // The study's own entries first.
    std::vector<Path> unplaced;            // Absolute: clips that are neither listed nor ignored.
    std::vector<std::string> assumptions;  // Whole sentences, like the warnings.
    std::vector<std::string> warnings;
    std::size_t moved = 0;  // Entries whose files were found in another place.
};

// The reading that agrees with how the study lists the source's clips; nothing if it lists none.
std::optional<std::size_t> reading_in_use(const Study& study,
                                          std::span<const ImportReading> readings);

// Sets each new model's `audio` from its clips. Writes nothing. Throws Error past a study's limits.
MergedImport merge_import(const Study& study, const ImportReading& imported,
                          const ProgressCallback& progress);

// The path as the study's manifest would hold it.
Path written_path(const StudyPaths& paths, const Path& file);

}  // namespace clipjury
