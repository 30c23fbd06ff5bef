// The dialogs that choose what to compare.
#pragma once

#include "comparison/comparison.hpp"
#include "screens/common/screen.hpp"

namespace clipjury {

using OpenFiles = std::function<Outcome(const std::vector<Path>&)>;

// The system's dialog, in the folder of the comparison's last clip.
Outcome choose_beside(const Comparison& comparison, std::string title, OpenFiles open);

// Lists the recent comparisons that still have a file, other than the one that is `on_screen`.
Outcome ask_which_comparison(std::vector<Path> on_screen, OpenFiles open);

}  // namespace clipjury
