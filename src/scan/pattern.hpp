// The --pattern language: {model}, {prompt} and {seed} among fixed text, and * for text to ignore.
#pragma once

#include <string>

#include "scan/reading.hpp"

namespace clipjury::scan {

// The clips that match. Throws Error if the pattern is faulty.
Reading read_by_pattern(const Listing& listing, const std::string& pattern);

// A pattern that says the same as an inferred reading.
std::string pattern_for(const Reading& reading);

}  // namespace clipjury::scan
