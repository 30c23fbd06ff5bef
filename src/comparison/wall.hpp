// The wall: one prompt at one seed across a study's models, in the order of their settings.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "comparison/comparison.hpp"
#include "playback/layout.hpp"
#include "setup/draft.hpp"

namespace clipjury {

// What `compare` makes of one path.
struct WallSource {
    std::shared_ptr<Draft> draft;  // Of a study, or of a folder whose names show several models.
    std::vector<Path> clips;       // Otherwise: those of the folder, or the path itself.
};
// It writes nothing. Throws Error.
WallSource look_into(const Path& path, const ProgressCallback& progress = ignore_progress);

// Whether a model that is not withdrawn has a clip. The second throws Error if none has.
bool has_clips_for_wall(const Manifest& manifest);
void require_clips_for_wall(const Manifest& manifest);

struct WallPane {
    ModelId model;
    std::optional<ClipId> clip;
    std::string label;
    std::string brief;  // What sets it apart from the other panes.
};

struct WallSheet {
    std::vector<WallPane> panes;  // Never more than max_compared_clips.
    std::optional<FixedGrid> grid;
    std::string seed;   // Empty where the models have seeds of their own, which the labels give.
    std::string order;  // Such as "checkpoint across, cfg down". Empty for the order of names.
};

// A sheet for each seed, and for each 48 models. A model keeps its place where it has no clip.
// Withdrawn models are left out. There is no sheet if the others have no clip for the prompt.
std::vector<WallSheet> wall_sheets(const Study& study, PromptId prompt);

// The nearest prompt that has a sheet, starting with `from` and going round by `step`.
std::optional<PromptId> wall_prompt(const Study& study, PromptId from, int step);

// The sheet's clips, under their labels.
Comparison comparison_of(const Study& study, const WallSheet& sheet);

}  // namespace clipjury
