// Starts the next study from an old one, which it never changes.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/progress.hpp"
#include "record/snapshot.hpp"

namespace clipjury {

struct RepeatRequest {
    Path out;  // A new or empty folder.
    // These bring their clips along, and the first becomes the baseline. The other models are then
    // listed as withdrawn, so that their prices and commands are at hand and nothing waits for
    // them.
    std::vector<std::string> keep;
    std::vector<std::string> add;  // New models, which have no clips yet.
    // The last word on the new study's settings, before anything is written.
    std::function<void(Manifest&)> adjust;
};

// The new study has the old one's prompts, references, rubric, settings, prices and commands, and
// no scores. It appears whole or not at all. Any thread.
void repeat_study(const Snapshot& old, const RepeatRequest& request,
                  const ProgressCallback& progress = ignore_progress);

// Call it before a clip is added: a model that a repeat left out takes part again with its first.
void bring_back(Manifest& manifest, ModelId model);

}  // namespace clipjury
