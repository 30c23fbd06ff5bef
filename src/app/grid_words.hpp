// What the set-up grid and its side panel say about a draft.
#pragma once

#include "study/edit/draft.hpp"
#include "ui/grid.hpp"

namespace clipjury {

// It refers to the draft.
ui::GridView grid_view(const Draft& draft);

ui::GridSideView grid_side_view(const Draft& draft, ui::GridSpot selected);

}  // namespace clipjury
