// Makes a study from a folder of clips, or adds to one what is new in that folder.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "study/study.hpp"

namespace clipjury {

struct InitRequest {
    Path clips;
    Path out;  // The study's folder.
    std::optional<std::string> pattern;
    std::optional<std::string> rubric;  // A preset's name or a file.
};

struct InitOutcome {
    bool created = false;  // Else the study was there already.
    std::vector<std::string> new_models;
    std::size_t new_prompts = 0;
    std::size_t new_clips = 0;
    std::vector<std::string> assumptions;  // Whole sentences, like the warnings.
    std::vector<std::string> warnings;
    std::optional<std::string> advice;
};

// Nothing that is there is changed or removed. Throws Error, before it writes anything, if the
// clips cannot be told apart or the study has another rubric.
InitOutcome init_study(const InitRequest& request);

}  // namespace clipjury
