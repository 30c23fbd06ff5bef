// One piece of work on a thread of its own. The work must share nothing that its owner changes.
// Make a Task its owner's last member, so that the work has stopped before what it reads goes.
#pragma once

#include <functional>
#include <future>
#include <mutex>
#include <thread>

#include "core/progress.hpp"

namespace clipjury {

template <typename Result>
class Task {
public:
    using Work = std::function<Result(const ProgressCallback&)>;

    // Any earlier work is cancelled, and waited for.
    void start(Work work) {
        thread_ = {};
        progress_ = {};
        std::packaged_task<Result(const std::stop_token&)> task(
            [this, work = std::move(work)](const std::stop_token& stop) {
                return work([&](const WorkDone& done) {
                    if (stop.stop_requested()) throw Cancelled();
                    const std::scoped_lock lock(mutex_);
                    progress_ = done;
                });
            });
        coming_ = task.get_future();
        thread_ = std::jthread(std::move(task));
    }
    // The work ends at its next report of progress, and take() then throws Cancelled.
    void cancel() { thread_.request_stop(); }

    // From start() until take().
    [[nodiscard]] bool started() const { return coming_.valid(); }
    [[nodiscard]] bool finished() const {
        return started() && coming_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    }
    // For Screen::working(). Once cancelled, finished work needs no more attention.
    [[nodiscard]] bool working() const {
        return started() && !(finished() && thread_.get_stop_token().stop_requested());
    }
    [[nodiscard]] WorkDone progress() const {
        const std::scoped_lock lock(mutex_);
        return progress_;
    }
    // Throws what the work threw.
    Result take() { return coming_.get(); }

private:
    mutable std::mutex mutex_;
    WorkDone progress_;
    std::future<Result> coming_;
    std::jthread thread_;
};

}  // namespace clipjury
