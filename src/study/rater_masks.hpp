// masks/ID.toml: a region that a rater covered while scoring, for everyone. Each has a file of its
// own, so two raters on a shared drive cannot undo each other's, or an edit of study.toml.
#pragma once

#include <string>
#include <vector>

#include "study/study.hpp"

namespace clipjury {

struct RaterMask {
    Path file;  // Deleting it removes the mask.
    std::string rater;
    Region region;
};

std::vector<RaterMask> read_rater_masks(const StudyPaths& paths);

// Adds to `masks` the regions of those that it lacks.
void include_rater_masks(const StudyPaths& paths, std::vector<Region>& masks);

// Cuts the region to the picture, stores it, and adds it to `masks`, which are those in force.
// Throws Error if nothing of it is left, or if the study has as many masks as it may.
Region add_rater_mask(const StudyPaths& paths, const std::string& rater, Region region,
                      std::vector<Region>& masks);

}  // namespace clipjury
