// Turns a comparison into a study: one prompt, and each clip a model that has its label for a name.
#pragma once

#include "comparison/comparison.hpp"

namespace clipjury {

// `folder` appears whole or not at all. The clips stay where they are. Throws Error.
void write_as_study(const Comparison& comparison, const std::string& prompt, const Path& folder,
                    const ProgressCallback& progress = ignore_progress);

}  // namespace clipjury
