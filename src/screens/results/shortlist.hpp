// From a result of picks to a study that scores its leaders against a rubric.
#pragma once

#include "screens/common/screen.hpp"
#include "screens/results/reviewed_study.hpp"

namespace clipjury {

// It asks first, and then opens the new study in set-up.
Outcome score_the_shortlist(const ReviewedStudy& reviewed);

}  // namespace clipjury
