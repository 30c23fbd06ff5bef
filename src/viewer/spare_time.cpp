#include "viewer/spare_time.hpp"

#include "platform/system.hpp"

namespace clipjury {

SpareTime::SpareTime() : thread_([this](const std::stop_token& closing) { run(closing); }) {}

void SpareTime::add(std::stop_token cancelled, Work work) {
    const std::scoped_lock lock(mutex_);
    queue_.emplace_back(std::move(cancelled), std::move(work));
    added_.notify_one();
}

void SpareTime::run(const std::stop_token& closing) {
    platform::lower_thread_priority(platform::GivesWay::to_everything);
    while (true) {
        std::unique_lock lock(mutex_);
        if (!added_.wait(lock, closing, [&] { return !queue_.empty(); })) return;
        const auto job = std::move(queue_.front());
        queue_.pop_front();
        lock.unlock();
        const auto give_way = [&] {
            while (held_ && !job.first.stop_requested())
                std::this_thread::sleep_for(std::chrono::milliseconds(20));
        };
        if (!job.first.stop_requested()) job.second(give_way);
    }
}

}  // namespace clipjury
