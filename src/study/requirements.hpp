// Holds the models against what the study requires of its choice. It goes by the clips' identities,
// and so needs no file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "study/study.hpp"

namespace clipjury {

// What the model lacks, each as a phrase such as "sound". One clip that is too small or too slow is
// enough to miss, and one with sound is enough to meet. A clip that cannot be decoded says nothing.
std::vector<std::string> unmet_requirements(const Study& study, ModelId model);

// Throws Error if the requirements cannot be judged, because a clip that has scores is gone and
// study.toml does not describe it.
void require_known_clip(const Study& study, ClipId clip);

// A sentence that names no model, if none of those in the study could be the choice.
std::optional<std::string> no_model_qualifies(const Study& study);

}  // namespace clipjury
