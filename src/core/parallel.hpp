// Shares numbered jobs among the machine's cores.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "core/progress.hpp"

namespace clipjury {

// How many of that many jobs run at once.
std::size_t parallel_workers(std::size_t jobs);

// Returns when all have finished. The first exception stops the rest, and is thrown here.
void run_in_parallel(std::size_t jobs, const std::function<void(std::size_t)>& job);

// The same, and `progress` hears how many have finished, from one worker at a time. A long job
// reports to the callback that it is given, which throws once the work is to stop.
void run_in_parallel(std::string_view stage, std::size_t jobs, const ProgressCallback& progress,
                     const std::function<void(std::size_t, const ProgressCallback&)>& job);

}  // namespace clipjury
