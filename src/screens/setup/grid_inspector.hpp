// The panel beside the set-up grid, where the chosen model and prompt are edited in place.
#pragma once

#include "screens/setup/steps.hpp"

namespace clipjury {

enum class GridField { none, model_name, price, prompt_name, prompt_text };

// Each flows in the current panel. `focus` is the field that is to take the keyboard.
void draw_model_fields(Canvas& canvas, const DraftPtr& draft, ModelId model, GridField focus);
void draw_prompt_fields(Canvas& canvas, const DraftPtr& draft, PromptId prompt, GridField focus);

}  // namespace clipjury
