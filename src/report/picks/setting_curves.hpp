// How the picks run along each numeric setting of a sweep.
#pragma once

#include <vector>

#include "report/formats/curve.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

// One for each setting that has two numbers or more among the models that have been shown. A
// height is a lead over the choice, or over the baseline if there is one.
std::vector<CurveChart> setting_curves(const Scorecard& card);

}  // namespace clipjury
