#include "platform/interrupts.hpp"

#include <atomic>
#include <csignal>

namespace clipjury::platform {
namespace {

std::atomic<bool> signal_caught;  // A signal handler can reach nothing but a global.

}  // namespace

InterruptGuard::InterruptGuard() {
    signal_caught = false;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        const auto earlier = std::signal(signal, [](int) { signal_caught = true; });
        earlier_handlers_.emplace_back(signal, earlier);
        // What nohup ignores stays ignored. A script's background job starts with SIGINT ignored,
        // though nobody asked for that.
        if (earlier == SIG_IGN && signal != SIGINT) std::signal(signal, SIG_IGN);
    }
}

InterruptGuard::~InterruptGuard() {
    for (const auto& [signal, handler] : earlier_handlers_) std::signal(signal, handler);
}

bool InterruptGuard::interrupted() const { return signal_caught; }

}  // namespace clipjury::platform
