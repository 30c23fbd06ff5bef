// A study's race or run-off as its scores have it now. It holds names, so it is not for a blind
// rater. Any thread.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "record/snapshot.hpp"
#include "report/compute/race.hpp"

namespace clipjury {

// Whether new prompts begin a run-off as soon as they are listed, or only once they have clips.
enum class NewPrompts { with_clips, listed };

// The evidence on the models that are not withdrawn, with its race if it has one.
Evidence raced_evidence(const Snapshot& snapshot);

// Null for a fixed study or a pack.
std::shared_ptr<const Race> current_race(const Snapshot& snapshot,
                                         NewPrompts new_prompts = NewPrompts::with_clips);

// Whether each of these models has a clip to score on the prompt, or forfeits it.
bool has_its_clips(const Study& study, PromptId prompt, std::span<const ModelId> models);

// Those on which any rater has a score. A race skips no such prompt.
std::set<PromptId> begun_prompts(const Snapshot& snapshot);

std::vector<ModelId> models_named(const Study& study, std::span<const std::string> names);

}  // namespace clipjury
