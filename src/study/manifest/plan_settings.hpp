// Reads the settings of study.toml that say how a study is decided, and by whom.
#pragma once

#include "core/formats/toml_reader.hpp"
#include "study/manifest/manifest.hpp"

namespace clipjury {

// From [scoring], [require] and each [[handover]]. Throws Error with the line.
StudyPlan read_study_plan(const TomlTable& root);

}  // namespace clipjury
