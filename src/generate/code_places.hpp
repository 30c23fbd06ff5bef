// The places in a command where a program reads text as code, so that a prompt may not go there.
// Only the command itself is looked at: what a script file does with its arguments is its own.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

namespace clipjury {

// Whether the argument at `at` is a script, as after `sh -c`, `python -c` or `sbatch --wrap`.
bool is_script(std::span<const std::string> command, std::size_t at);

// A program such as ssh, which joins its arguments into one line for a shell. It may be named
// anywhere before `at`, even inside a script, which could pass the argument on to it.
std::optional<std::string> shell_relay_before(std::span<const std::string> command, std::size_t at);

}  // namespace clipjury
