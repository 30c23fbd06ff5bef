// What the tour says at each point. docs/reference/demo.md has the faults that these speak of.
#pragma once

#include <string_view>

#include "rubric/rubric.hpp"

namespace clipjury::tour {

inline std::string_view on_the_card(const Axis& axis) {
    return axis.stepping
               ? "Tour, part 2 of 3. The same clips come back, shuffled again, for a new question. "
                 "Some hide a fault in a single frame."
               : "Tour, part 1 of 3. Three invented models made synthetic clips for three prompts. "
                 "You score them without knowing whose is whose, one question at a time.";
}

inline std::string_view in_a_trial(const Axis& axis, int trials_done, bool complete) {
    if (complete) return "Every clip has a score. Press Enter, or click Next.";
    if (!axis.stepping) {
        return trials_done == 0 ? "Read the prompt. Does clip A do all of it? Press 1 to 5, or "
                                  "click a number above the clip. The focus then moves on."
                                : "The letters have been shuffled. Look for each thing that the "
                                  "prompt asks for. Backspace takes a score back.";
    }
    return trials_done == 0 ? "Give 1 to 3 for a fault that you see at full speed. For the rest, "
                              "press S to step through every frame: a 5 needs that."
                            : "G jumps to a suspect frame. If it is at fault, mark it with X, say "
                              "what is wrong, and give a 4.";
}

inline constexpr std::string_view at_the_finish =
    "Tour, part 3 of 3. Reveal the names to see which model to take, how sure that is, and what it "
    "costs.";

}  // namespace clipjury::tour
