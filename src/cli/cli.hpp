// The command line. Results go to standard output; progress and warnings go to standard error.
#pragma once

#include <functional>

#include "app/windows.hpp"

namespace clipjury {

// Handed in, so that every command can be tested without a display.
struct WindowOpeners {
    std::function<decltype(clipjury::display_available)> display_available;
    std::function<decltype(clipjury::open_compare)> open_compare;
    std::function<decltype(clipjury::open_scoring)> open_scoring;
};

// Gives the exit status: 0 done, 1 bad input or failure, 2 bad usage.
int run_command_line(int argc, const char* const* argv, const WindowOpeners& windows);

}  // namespace clipjury
