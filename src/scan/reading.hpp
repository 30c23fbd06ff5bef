// One way to read a folder's names, and how much it looks like a bake-off: every model on every
// prompt.
#pragma once

#include <string_view>
#include <vector>

#include "scan/files/listing.hpp"

namespace clipjury::scan {

// The views point into the Listing.
struct Label {
    const Found* clip = nullptr;
    std::string_view model;
    std::string_view prompt;
    std::string_view seed;
};

using Reading = std::vector<Label>;

struct Grid {
    int models = 0;
    int prompts = 0;
    int cells = 0;     // Pairs of a model and a prompt that have a clip.
    int distinct = 0;  // Clips that differ in model, prompt or seed.

    [[nodiscard]] double fullness() const { return static_cast<double>(cells) / models / prompts; }
    // Cells beyond the fewest that would link every model and prompt. Above 0, names recur as they
    // would not by chance; below 0, some models share no prompt with the others.
    [[nodiscard]] int overlap() const { return cells - (models + prompts - 1); }
};

Grid grid_of(const Reading& reading);

// Takes one of each clip's options. "Wan2.2_5B_tea_pot" could be cut in three places; the right cut
// is the one whose model is also seen with other prompts, and whose prompt with other models.
Reading choose_cuts(const std::vector<std::vector<Label>>& options);

}  // namespace clipjury::scan
