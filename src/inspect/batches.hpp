// Parallel work that reports its progress on the caller's thread.
#pragma once

#include <algorithm>
#include <functional>
#include <string_view>

#include "core/parallel.hpp"
#include "core/progress.hpp"

namespace clipjury {

inline void run_in_batches(std::string_view stage, std::size_t jobs,
                           const ProgressCallback& progress,
                           const std::function<void(std::size_t)>& job) {
    constexpr std::size_t batch = 16;
    for (std::size_t done = 0; done < jobs; done += batch) {
        progress({stage, done, jobs});
        run_in_parallel(std::min(batch, jobs - done), [&](std::size_t i) { job(done + i); });
    }
}

}  // namespace clipjury
