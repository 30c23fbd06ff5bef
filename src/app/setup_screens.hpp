// Setting a study up, in three steps that take each other's place: the grid, the rubric, the check.
#pragma once

#include "app/screen.hpp"
#include "study/edit/draft.hpp"

namespace clipjury {

using DraftPtr = std::shared_ptr<Draft>;

// Reads the source, and then opens the grid over the current screen.
void open_setup_over(Services& services, const Path& source);

std::unique_ptr<Screen> grid_screen(Services& services, DraftPtr draft);
std::unique_ptr<Screen> rubric_screen(Services& services, DraftPtr draft);
// Saves and checks the study, and then shows the findings in place of the current screen.
void go_to_findings(Services& services, const DraftPtr& draft);

// It opens over the grid.
std::unique_ptr<Screen> mask_screen(Services& services, DraftPtr draft);

}  // namespace clipjury
