// The one question of a study that is judged by picks. It stands in the rubric's place, as a rubric
// of one axis, so that it locks and travels as any rubric does.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "rubric/rubric.hpp"

namespace clipjury {

struct ReadyQuestion {
    const char* name;
    const char* text;
    bool needs_reference = false;
};

// The first is the default.
inline constexpr std::array ready_questions{
    ReadyQuestion{"Best overall", "Which is the best shot of this prompt?"},
    ReadyQuestion{"Likeness", "Which looks most like the reference?", true},
    ReadyQuestion{"Fewest artefacts", "Which has the fewest artefacts?"},
    ReadyQuestion{"Follows the prompt", "Which follows the prompt most closely?"},
    ReadyQuestion{"Best motion", "Which moves most naturally?"}};

Rubric pick_rubric(std::string_view question);

// Nothing for a rubric that takes scores.
std::optional<std::string> pick_question_of(const Rubric& rubric);

}  // namespace clipjury
