// For tests that must be killed, lose their rights or run out of disk. Windows has no fork().
#pragma once

#ifndef _WIN32

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <functional>
#include <string>

#include "support/support.hpp"

namespace clipjury::testing {

// Runs `work` in a process of its own, where it may send text back and may be killed.
class ChildProcess {
public:
    using Send = std::function<void(const std::string&)>;

    explicit ChildProcess(const std::function<void(const Send&)>& work) {
        REQUIRE(pipe(ends_.data()) == 0);
        id_ = fork();
        REQUIRE(id_ >= 0);
        if (id_ == 0) {
            const Send send = [&](const std::string& text) {
                if (write(ends_[1], text.data(), text.size()) < 0) _exit(1);
            };
            try {
                work(send);
            } catch (const std::exception& error) {
                send(error.what());
            }
            _exit(0);
        }
        close(ends_[1]);
    }

    // Waits for that many more bytes, or for the end.
    void listen(std::size_t bytes) {
        for (char byte = 0; bytes > 0 && read(ends_[0], &byte, 1) == 1; --bytes) heard_ += byte;
    }
    void kill_it() const { kill(id_, SIGKILL); }
    std::string all_it_sent() {
        listen(std::string::npos);
        close(ends_[0]);
        waitpid(id_, nullptr, 0);
        return heard_;
    }

private:
    std::array<int, 2> ends_{};
    pid_t id_ = 0;
    std::string heard_;
};

// While it lives, no file of this process can grow past `bytes`, as on a disk that is full.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit full{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &full);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

}  // namespace clipjury::testing

#endif
