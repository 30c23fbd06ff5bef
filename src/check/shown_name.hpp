// How a finding names a model.
#pragma once

#include <string>

#include "study/manifest/manifest.hpp"

namespace clipjury {

inline const std::string& shown_name(const ManifestModel& model) {
    return model.display_name.empty() ? model.name : model.display_name;
}

}  // namespace clipjury
