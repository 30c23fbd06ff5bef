// The models whose clips carry a logo that no mask hides. analysis/overlay.hpp has the method.
#pragma once

#include <vector>

#include "check/findings.hpp"
#include "inspect/inspection.hpp"

namespace clipjury {

// It decodes the start of a few clips of each model, however many there are, and remembers the
// result in the user's cache folder.
std::vector<Finding> find_logos(const Study& study, const Inspections& inspections,
                                const ProgressCallback& progress);

}  // namespace clipjury
