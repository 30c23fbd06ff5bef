// A model's `command`: a list of arguments with places for values. docs/reference/generate.md lists
// them.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace clipjury {

using Arguments = std::vector<std::string>;
using CommandValues = std::map<std::string, std::string, std::less<>>;  // By name, such as "seed".

// Throws Error, with a phrase, for a name that is not known, and for a command in which a prompt's
// text would be run as code.
void require_sound_command(const Arguments& command);

bool command_uses(const Arguments& command, std::string_view name);

// Each argument stays one argument, and what a value holds is never read again. `values` must have
// every name that the command uses.
Arguments fill_command(const Arguments& command, const CommandValues& values);

}  // namespace clipjury
