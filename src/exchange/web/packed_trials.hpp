// packs/ID.trials.json: the trials of a browser pack, with the names that the pack itself lacks.
// It stands on its own, so a returned file means the same however the study has changed since.
#pragma once

#include <string>
#include <vector>

#include "core/geometry.hpp"
#include "scoring/plan.hpp"
#include "study/study.hpp"

namespace clipjury {

struct PackedClip {
    std::string seed;
    std::string hash;  // Of the original.
    int frames = 0;
    Region part;  // Of the original's picture, where the pack shows a crop.
};

// What a pick stores about its clips: pane by pane, and then those with the same bytes as a pane's.
struct PackedPick {
    std::string prompt;
    std::string text;
    std::vector<std::string> models;
    std::vector<std::string> seeds;
    std::vector<std::string> hashes;
};

// Items and clips are numbered afresh, in the order in which the trials show them.
struct PackedTrials {
    Design design;
    std::vector<Trial> plan;
    std::vector<Subject> subjects;  // By item.
    std::vector<PackedClip> clips;
    // In a pack of picks, by trial: the ties between equal files that come before it, which are not
    // shown, and last its own pick.
    std::vector<std::vector<PackedPick>> picks;
};

Path packed_trials_path(const StudyPaths& paths, const std::string& pack);
std::string packed_trials_text(const PackedTrials& trials);

// `axes` are those that the pack was made with. Throws Error if the file is absent or damaged.
PackedTrials read_packed_trials(const Path& file, const std::vector<Axis>& axes);

}  // namespace clipjury
