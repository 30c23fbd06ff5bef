#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <vector>

#include "shims/catch.hpp"

namespace clipjury {

TEST_CASE("parallel jobs each run once, and progress counts up to all of them") {
    std::vector<int> runs(100);
    std::vector<std::size_t> reported;
    run_in_parallel(
        "Working", runs.size(), [&](const WorkDone& done) { reported.push_back(done.done); },
        [&](std::size_t i, const ProgressCallback& /*own*/) { ++runs[i]; });
    CHECK(runs == std::vector(100, 1));
    CHECK(std::ranges::is_sorted(reported));
    CHECK(reported.back() == 100);
}

TEST_CASE("a job that fails stops the endless ones, and its error is the one thrown") {
    // The last job to start at once, so that the others are under way.
    const std::size_t failing = parallel_workers(50) - 1;
    std::atomic<std::size_t> started = 0;
    const auto job = [&](std::size_t i, const ProgressCallback& own) {
        ++started;
        if (i == failing) fail("no room");
        for (;;) own({});
    };
    CHECK_THROWS_WITH(run_in_parallel("Working", 50, ignore_progress, job), "no room");
    CHECK(started <= failing + 1);
}

}  // namespace clipjury
