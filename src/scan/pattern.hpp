// The --pattern language: {model}, {prompt} and {seed} among fixed text, and * for text to ignore.
#pragma once

#include <string>

#include "scan/fields/field.hpp"

namespace clipjury::scan {

// A field for each placeholder. Throws Error if the pattern is faulty.
std::vector<Field> fields_by_pattern(const Listing& listing, const std::string& pattern);

}  // namespace clipjury::scan
