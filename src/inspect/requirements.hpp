// Holds the models against what the study requires of its choice.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "inspect/inspection.hpp"

namespace clipjury {

// What the model lacks, each as a phrase such as "sound". One clip that is too small or too slow is
// enough to miss, and one with sound is enough to meet. A clip that cannot be read says nothing.
std::vector<std::string> unmet_requirements(const Study& study, const Inspections& inspections,
                                            ModelId model);

// A sentence that names no model, if none of those in the study could be the choice.
std::optional<std::string> no_model_qualifies(const Study& study, const Inspections& inspections);

}  // namespace clipjury
