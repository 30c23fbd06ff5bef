// Finds the layout of a folder's names when no pattern is given.
//
//   1. Take the seed and any date out of each name. What is left is a row of parts: folders, and
//      pieces of the file's name.
//   2. Find the two parts, or the cut in one part, that best make a grid.
//   3. Ask the cues which side of the grid is the models.
//   4. A plain number may be a seed or part of a name ("sora-2"). So do all that for each place
//      where one could stand, and keep the first reading in which the numbers behave as seeds.
#pragma once

#include <optional>
#include <string>

#include "scan/prompts/texts.hpp"

namespace clipjury::scan {

struct Inference {
    Reading reading;               // Without the clips that do not fit.
    std::optional<Reading> rival;  // With models and prompts the other way round.
    std::string reason;            // Why these are the models: a clause that follows "because".
                                   // Empty if the rival is just as good.
    bool prompt_is_folder = false;
};

// Nothing if the names show no model and prompt.
std::optional<Inference> infer_layout(const Listing& listing, const PromptTexts& texts,
                                      const ProgressCallback& progress);

}  // namespace clipjury::scan
