// Advice is meant to be pasted into a shell, and the names in it may come from someone else.
#pragma once

#include <string>

namespace clipjury {

// As it is, or in quotes where a shell would split or expand it.
std::string shell_word(const std::string& word);

}  // namespace clipjury
