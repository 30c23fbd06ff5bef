// Which clips a race needs next. Making no others is how a race saves credits.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "record/snapshot.hpp"

namespace clipjury {

struct NextClips {
    std::vector<ModelId> models;    // Those still in. This says which are out, so it is not blind.
    std::vector<PromptId> prompts;  // As far as the next checkpoint, in the race's order.
    std::optional<int> checkpoint;  // None once the race is over, and then there are no prompts.
    bool decided = false;

    // What the list covers, in a sentence that names no model.
    [[nodiscard]] std::string describe() const;
};

// Nothing for a fixed study, which needs all of its clips. Any thread.
std::optional<NextClips> next_clips(const Snapshot& snapshot);

// One prompt, and the models that still have to deliver on it.
struct LackingClips {
    PromptId prompt;
    std::vector<ModelId> models;
};
std::vector<LackingClips> lacking_clips(const Study& study, const NextClips& next);

// "tea (seeds 1 and 2): A puppet dips a tea bag." The seeds are the baseline's, if there is one.
std::string describe_shot(const Study& study, PromptId prompt);

}  // namespace clipjury
