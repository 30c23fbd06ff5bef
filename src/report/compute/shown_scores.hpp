// Which of a model's scores people are shown.
#pragma once

#include "report/scorecard.hpp"

namespace clipjury {

// Sets the card's `shown_axes`, and each model's `shown_score` and `shown_totals`.
void choose_shown_scores(Scorecard& card);

}  // namespace clipjury
