// One low-priority thread for work that can wait. The main thread calls it, and never waits for it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace clipjury {

class SpareTime {
public:
    // The work calls `give_way` often, and ends soon after `cancelled` is set.
    using Work = std::function<void(const std::function<void()>& give_way)>;

    SpareTime();

    // In the order given. Its owner must cancel it before this object is destroyed.
    void add(std::stop_token cancelled, Work work);
    // While held, `give_way` does not return.
    void hold(bool held) { held_ = held; }

private:
    void run(const std::stop_token& closing);

    std::mutex mutex_;
    std::condition_variable_any added_;
    std::deque<std::pair<std::stop_token, Work>> queue_;
    std::atomic<bool> held_ = false;
    std::jthread thread_;  // Last, so that it stops before the rest is destroyed.
};

}  // namespace clipjury
