// Clips by name, with every rater's scores, marks, boxes and notes. Nothing can be changed here.
#pragma once

#include <functional>

#include "screens/common/screen.hpp"
#include "screens/results/reviewed_study.hpp"
#include "viewer/playback.hpp"

namespace clipjury {

// Opens on one stop of a list. `moved` is told each stop that the user goes on to.
Outcome open_evidence(ReviewedStudyPtr reviewed, Playback& playback, ReviewList list,
                      std::size_t stop, std::function<void(std::size_t)> moved);

}  // namespace clipjury
