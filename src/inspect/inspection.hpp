// Looks into many clips at once, and remembers what it found in the user's cache folder.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "core/progress.hpp"
#include "media/decode/facts.hpp"
#include "study/study.hpp"

namespace clipjury {

struct Inspection {
    bool missing = false;
    std::optional<ClipFacts> facts;  // Of the colour, only the matrix and whether it was guessed.
    std::string problem;             // Why there are no facts: a phrase that names no file.
    std::string hash;                // Empty without facts.
};

using Inspections = std::map<ClipId, Inspection>;

// A file that cannot be read is a result, not an Error. Any thread.
Inspections inspect_clips(const Study& study, std::span<const ClipId> clips,
                          const ProgressCallback& progress = ignore_progress);

// The delivered clips of these models.
Inspections inspect_models(const Study& study, std::span<const ModelId> models,
                           const ProgressCallback& progress = ignore_progress);

}  // namespace clipjury
