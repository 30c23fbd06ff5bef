// Rule 2: where duration, aspect ratio, resolution or frame rate is not the same for all.
#pragma once

#include <vector>

#include "study/check/findings.hpp"
#include "study/check/inspection.hpp"

namespace clipjury {

// Clips are held against the others of their prompt, and against [spec].
std::vector<Finding> find_differences(const Study& study, const Inspections& inspections);

}  // namespace clipjury
