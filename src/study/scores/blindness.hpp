// Rule 1, for the commands and screens that would name a model.
#pragma once

#include <string>

#include "core/error.hpp"
#include "study/scores/records.hpp"

namespace clipjury {

// Whoever has given a score and cannot be shown to have revealed is taken to be blind.
inline bool must_not_see_names(const Study& study, const std::string& rater) {
    try {
        return is_blind(study, read_roster(study.paths()), rater);
    } catch (const Error&) {
        return true;
    }
}

}  // namespace clipjury
