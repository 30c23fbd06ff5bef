// Whether a study's models are checkpoints or settings of one model, which picks suit.
#pragma once

#include <set>

#include "study/manifest/manifest.hpp"

namespace clipjury {

// Their settings alone tell them apart. One may have none, as the base of a fine-tune does.
inline bool is_a_sweep(const Manifest& manifest) {
    std::set<std::map<std::string, std::string>> distinct;
    for (const ManifestModel& model : manifest.models) {
        if (!model.withdrawn && !distinct.insert(model.settings).second) return false;
    }
    distinct.erase(std::map<std::string, std::string>{});
    return distinct.size() > 1;
}

}  // namespace clipjury
