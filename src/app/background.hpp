// One piece of work on its own thread. Make it its owner's last member, so that the work has
// stopped before what it reads is destroyed.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <thread>

namespace clipjury {

template <typename Result>
class Background {
public:
    void start(std::function<Result(const std::stop_token&)> work, std::function<void()> wake) {
        std::packaged_task<Result(const std::stop_token&)> task(std::move(work));
        coming_ = task.get_future();
        thread_ = std::jthread(
            [task = std::move(task), wake = std::move(wake)](const std::stop_token& stop) mutable {
                task(stop);
                wake();
            });
    }

    void cancel() { thread_.request_stop(); }
    // From start() until take().
    [[nodiscard]] bool running() const { return coming_.valid(); }
    [[nodiscard]] bool finished() const {
        return running() && coming_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    }
    // Throws what the work threw.
    Result take() { return coming_.get(); }

private:
    std::future<Result> coming_;
    std::jthread thread_;
};

}  // namespace clipjury
