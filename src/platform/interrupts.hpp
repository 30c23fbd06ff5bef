// Requests from outside that the program should end: Ctrl+C, a kill, a closed terminal or pipe.
#pragma once

#include <utility>
#include <vector>

namespace clipjury::platform {

// While it lives, such a request is only noted, so that work can stop in good order. One at a time.
class InterruptGuard {
public:
    InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard();

    // Any thread.
    [[nodiscard]] bool interrupted() const;

private:
    std::vector<std::pair<int, void (*)(int)>> earlier_handlers_;  // Where there are signals.
};

}  // namespace clipjury::platform
