// The step of set-up that says who rates, for how long, and how the study is to be decided.
#pragma once

#include <memory>

#include "screens/setup/steps.hpp"

namespace clipjury {

std::unique_ptr<SetupStep> plan_step(DraftPtr draft);

}  // namespace clipjury
