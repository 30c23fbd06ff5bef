// Makes a study from a folder of clips, a spreadsheet or a list of prompts, or adds what is new
// there.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/progress.hpp"
#include "scan/scan.hpp"
#include "study/study.hpp"

namespace clipjury {

struct InitRequest {
    Path clips;  // A folder, a spreadsheet or a list of prompts.
    Path out;    // The study's folder.
    std::optional<std::string> pattern;
    std::optional<std::string> rubric;   // A preset's name or a file.
    std::vector<std::string> models;     // To add, though they have no clips yet.
    std::optional<std::size_t> reading;  // Counted from 1, in place of the best.
    std::vector<std::pair<std::string, Role>> fields;
    bool dry_run = false;
    bool picks = false;
};

struct InitOutcome {
    bool created = false;    // Else the study was there already.
    bool read_anew = false;  // Its clips were sorted again.
    // A role is only a guess. Then, as in a dry run, nothing was written or counted.
    bool asks = false;
    ReadingNotes reading;
    std::size_t clips_found = 0;
    // What --reading 1, 2 and so on give. Only where there is a question or a doubt, or in a dry
    // run.
    std::vector<std::string> readings;
    std::vector<std::string> new_models;
    std::size_t new_prompts = 0;
    std::size_t new_clips = 0;
    std::vector<std::string> assumptions;  // Whole sentences, like the warnings.
    std::vector<std::string> warnings;
    std::optional<std::string> advice;
    bool has_clips = false;

    [[nodiscard]] bool added_anything() const {
        return new_models.size() + new_prompts + new_clips > 0;
    }
};

// Nothing that is there is changed or removed, unless the request reads a study with no scores in a
// new way. Throws Error, before it writes anything, if the clips cannot be told apart or the study
// has another rubric.
InitOutcome init_study(const InitRequest& request,
                       const ProgressCallback& progress = ignore_progress);

}  // namespace clipjury
