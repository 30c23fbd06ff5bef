// Whether the study asks which model is best, or holds each against a baseline.
#pragma once

#include "screens/setup/steps.hpp"

namespace clipjury {

void draw_baseline_fields(Canvas& canvas, const DraftPtr& draft);

}  // namespace clipjury
