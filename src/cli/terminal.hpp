// Everything that a command prints goes through here, so no file's name can drive the terminal.
#pragma once

#include <chrono>
#include <string_view>

#include "core/progress.hpp"
#include "platform/interrupts.hpp"

namespace clipjury {

// To standard output, with a line end.
void print_line(std::string_view text);

// To standard output as it is: for a format whose writer has made it safe. Throws Error if the
// output cannot be written.
void print_document(std::string_view bytes);

// To standard error, with a line end.
void print_aside(std::string_view text);

// Progress on one line of a terminal, which appears only if the work is slow, and goes when it
// ends. std::ref of it is a ProgressCallback.
class StatusLine {
public:
    StatusLine() = default;
    StatusLine(const StatusLine&) = delete;
    StatusLine& operator=(const StatusLine&) = delete;
    ~StatusLine();

    void operator()(const WorkDone& progress);

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
    bool shown_ = false;
};

// For work that must tidy up: while this lives, Ctrl+C throws Cancelled from the next report of
// progress, instead of ending the program. std::ref of it is a ProgressCallback.
class CancelOnInterrupt {
public:
    void operator()(const WorkDone& /*progress*/) const {
        if (guard_.interrupted()) throw Cancelled();
    }

private:
    platform::InterruptGuard guard_;
};

}  // namespace clipjury
