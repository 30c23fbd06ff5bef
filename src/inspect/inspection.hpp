// Looks into many clips at once, and remembers what it found in the user's cache folder.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/progress.hpp"
#include "media/decode/facts.hpp"
#include "study/study.hpp"

namespace clipjury {

struct Inspection {
    bool missing = false;
    std::optional<ClipFacts> facts;  // Of the colour, only the matrix and the transfer.
    std::string problem;             // Why there are no facts: a phrase that names no file.
    std::string hash;                // Empty if the bytes could not be read.
    std::uintmax_t bytes = 0;

    [[nodiscard]] ClipIdentity identity() const;
};

using Inspections = std::map<ClipId, Inspection>;

// A file that cannot be read is a result, not an Error. Any thread.
Inspections inspect_clips(const Study& study, std::span<const ClipId> clips,
                          const ProgressCallback& progress = ignore_progress);

// The same for files that need not be in a study.
std::vector<Inspection> inspect_files(std::span<const ClipFile> files,
                                      const ProgressCallback& progress = ignore_progress);

// With `quick`, where there is much that this machine has never read, a file is taken for what
// study.toml says it is unless its size differs. So a large study on a shared drive opens at once.
// `described` is the same, but also reads the files whose size and length study.toml lacks.
enum class Certainty { exact, quick, described };

// Gives each clip the identity of the file that is there now. One that is missing keeps its own.
void identify_clips(Study& study, Certainty certainty = Certainty::exact,
                    const ProgressCallback& progress = ignore_progress);

// The hash, size, length and rate of these models' clips, where the study has them. It reads
// nothing.
Inspections listed_clips(const Study& study, std::span<const ModelId> models);

// The delivered clips of these models.
Inspections inspect_models(const Study& study, std::span<const ModelId> models,
                           const ProgressCallback& progress = ignore_progress);

}  // namespace clipjury
