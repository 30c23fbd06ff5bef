// Starts the next study from an old one, and opens it in set-up.
#pragma once

#include <optional>
#include <string>

#include "screens/common/screen.hpp"

namespace clipjury {

struct ChosenModel {
    std::string name;
    std::string display_name;
};

// Asks which: a new model against the choice, if there is one, or the same study again.
Outcome offer_next_study(const Path& study, const std::optional<ChosenModel>& choice);

// The same where the result has not been read. Someone who is scoring blind is not told the choice.
Outcome offer_next_study_to(const std::string& rater, const Path& study);

}  // namespace clipjury
