// Advice is meant to be pasted into a shell, and the names in it may come from someone else.
#pragma once

#include <string>

namespace clipjury::platform {

// As it is, or in quotes where this system's shell would split or expand it.
std::string shell_word(const std::string& word);

}  // namespace clipjury::platform
