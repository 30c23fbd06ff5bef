// The command line. Results go to standard output; progress and warnings go to standard error.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/progress.hpp"
#include "core/window_options.hpp"

namespace clipjury {

struct Comparison;
class Draft;

// Handed in, so that every command can be tested without a display.
struct WindowOpeners {
    std::function<bool()> display_available;
    std::function<void(const Comparison&, const WindowOptions&)> open_compare;
    // The callback hears of the work that comes before the window, and then a report with no stage.
    std::function<void(const Path& study, const std::optional<std::string>& rater,
                       const WindowOptions&, const ProgressCallback&)>
        open_scoring;
    std::function<void(const Path& source, const WindowOptions&)> open_start;
    std::function<void(const WindowOptions&)> open_tour;
    std::function<void(const std::shared_ptr<Draft>&, const std::string& rater,
                       const WindowOptions&)>
        open_wall;
};

// Gives the exit status: 0 done, 1 bad input or failure, 2 bad usage.
int run_command_line(int argc, const char* const* argv, const WindowOpeners& windows);

}  // namespace clipjury
