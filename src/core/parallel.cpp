#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace clipjury {

std::size_t parallel_workers(std::size_t jobs) {
    constexpr unsigned max_workers = 8;  // Each holds a decoder, which is large for a 4K clip.
    return std::min<std::size_t>(std::clamp(std::thread::hardware_concurrency(), 1U, max_workers),
                                 jobs);
}

void run_in_parallel(std::size_t jobs, const std::function<void(std::size_t)>& job) {
    run_in_parallel({}, jobs, ignore_progress,
                    [&](std::size_t i, const ProgressCallback& /*own*/) { job(i); });
}

void run_in_parallel(std::string_view stage, std::size_t jobs, const ProgressCallback& progress,
                     const std::function<void(std::size_t, const ProgressCallback&)>& job) {
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> finished = 0;
    std::mutex mutex;
    std::exception_ptr first_thrown;
    const ProgressCallback report = [&](const WorkDone& /*of_one_job*/) {
        const std::scoped_lock lock(mutex);
        if (first_thrown) throw Cancelled();
        progress({stage, finished, jobs});
    };
    const auto work = [&] {
        try {
            for (std::size_t i = next++; i < jobs; i = next++) {
                report({});
                job(i, report);
                ++finished;
                report({});
            }
        } catch (...) {
            const std::scoped_lock lock(mutex);
            if (!first_thrown) first_thrown = std::current_exception();
        }
    };
    std::vector<std::future<void>> workers(parallel_workers(jobs));
    for (auto& worker : workers) worker = std::async(std::launch::async, work);
    for (auto& worker : workers) worker.get();
    if (first_thrown) std::rethrow_exception(first_thrown);
}

}  // namespace clipjury
