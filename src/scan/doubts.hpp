// What makes a layout unlike a bake-off. A misread folder seldom gives a full grid.
#pragma once

#include <string>
#include <vector>

#include "scan/layout.hpp"

namespace clipjury::scan {

// Whole sentences, each with its cause.
std::vector<std::string> doubts_about_grid(const Layout& layout);

}  // namespace clipjury::scan
