// Saving the locked result. Each asks where, does its work, and offers to open the folder.
#pragma once

#include <string>

#include "screens/common/screen.hpp"
#include "screens/results/reviewed_study.hpp"

namespace clipjury {

Outcome export_page(const ReviewedStudyPtr& reviewed, const std::string& conclusion);
Outcome export_scores(const ReviewedStudyPtr& reviewed);
Outcome export_selects(const ReviewedStudyPtr& reviewed);

}  // namespace clipjury
