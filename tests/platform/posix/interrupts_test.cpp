#include "platform/interrupts.hpp"

#include <csignal>

#include "support/support.hpp"

namespace clipjury::platform {
namespace {

TEST_CASE("a guard notes a request to end, and the next guard starts afresh") {
    const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP, SIGPIPE);
    const auto outer = std::signal(signal, SIG_DFL);
    {
        const InterruptGuard guard;
        CHECK_FALSE(guard.interrupted());
        std::raise(signal);
        CHECK(guard.interrupted());
    }
    CHECK(std::signal(signal, outer) == SIG_DFL);
    CHECK_FALSE(InterruptGuard().interrupted());
}

TEST_CASE("under nohup, a closed terminal does not interrupt") {
    const auto outer = std::signal(SIGHUP, SIG_IGN);
    {
        const InterruptGuard guard;
        std::raise(SIGHUP);
        CHECK_FALSE(guard.interrupted());
    }
    CHECK(std::signal(SIGHUP, outer) == SIG_IGN);
}

}  // namespace
}  // namespace clipjury::platform
