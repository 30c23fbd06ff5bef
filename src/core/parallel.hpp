// Shares numbered jobs among the machine's cores.
#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <future>
#include <thread>
#include <vector>

namespace clipjury {

// Returns when all have finished. The first exception stops the rest, and is thrown here.
inline void run_in_parallel(std::size_t jobs, const std::function<void(std::size_t)>& job) {
    constexpr unsigned max_workers = 8;  // Each holds a decoder, which is large for a 4K clip.
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        try {
            for (std::size_t i = next++; i < jobs; i = next++) job(i);
        } catch (...) {
            next = jobs;
            throw;
        }
    };
    std::vector<std::future<void>> workers(std::min<std::size_t>(
        std::clamp(std::thread::hardware_concurrency(), 1U, max_workers), jobs));
    for (auto& worker : workers) worker = std::async(std::launch::async, work);
    for (auto& worker : workers) worker.get();
}

}  // namespace clipjury
