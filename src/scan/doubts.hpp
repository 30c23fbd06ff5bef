// What makes a layout unlike a bake-off, whoever chose its roles.
#pragma once

#include <string>
#include <vector>

#include "scan/layout.hpp"

namespace clipjury::scan {

// Whole sentences, each with its cause.
std::vector<std::string> doubts_about(const Layout& layout, const Provenances& provenances);

}  // namespace clipjury::scan
