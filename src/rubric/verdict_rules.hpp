// The settings that lock with the rubric, because they could be tuned to a wanted result.
#pragma once

#include "rubric/rubric.hpp"

namespace clipjury {

// The loss, in points, that a team does not care about.
inline constexpr double default_margin = 0.25;
inline constexpr double widest_margin = highest_score - lowest_score;

enum class Undelivered { exclude, worst };

}  // namespace clipjury
