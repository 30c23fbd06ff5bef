// Windows hands a program one line of text, which the program splits. The rule is the same on
// every system, so that it can be tested on any.
#pragma once

#include <string>
#include <vector>

namespace clipjury::platform {

// The line that is split into exactly `arguments`, of which the first is the program's file.
// Throws std::runtime_error, with a phrase, if that program would run a part of one as code.
std::string windows_command_line(const std::vector<std::string>& arguments);

}  // namespace clipjury::platform
