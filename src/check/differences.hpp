// The like-for-like rule: duration, aspect ratio, resolution and frame rate are the same for all.
#pragma once

#include <vector>

#include "check/findings.hpp"
#include "check/shown.hpp"

namespace clipjury {

// Clips are held against the others of their prompt, and against [spec]. It also says which
// models a rater could tell by length or by shape, as they are shown, and with a presenter,
// which cuts await a choice.
std::vector<Finding> find_differences(const Study& study, const Inspections& inspections,
                                      const ShownClips& shown, const Presenter* presenter);

}  // namespace clipjury
