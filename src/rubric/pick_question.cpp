#include "rubric/pick_question.hpp"

#include "rubric/rubric_edit.hpp"

namespace clipjury {
namespace {

Axis pick_axis(std::string_view question) {
    Axis axis{.id = "pick", .name = "Pick", .question = std::string(question)};
    axis.anchors.fill("A pick takes no score.");
    return axis;
}

}  // namespace

Rubric pick_rubric(std::string_view question) {
    return parse_rubric(rubric_text(std::array{pick_axis(question)}, "picks"), "The question");
}

std::optional<std::string> pick_question_of(const Rubric& rubric) {
    if (rubric.axes.size() != 1) return std::nullopt;
    const Axis& axis = rubric.axes.front();
    return axis == pick_axis(axis.question) ? std::optional(axis.question) : std::nullopt;
}

}  // namespace clipjury
