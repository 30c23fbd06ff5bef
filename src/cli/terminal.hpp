// Everything that a command prints goes through here, so no file's name can drive the terminal.
#pragma once

#include <string_view>
#include <utility>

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

// A ProgressCallback. It uses one line of a terminal, which appears only if the work is slow. The
// line goes when anything is printed, or at a report with no stage.
void show_progress(const WorkDone& progress);

// For work that must tidy up: while this lives, Ctrl+C throws Cancelled from the next report of
// progress, instead of ending the program. std::ref of it is a ProgressCallback, which passes each
// report on.
class CancelOnInterrupt {
public:
    explicit CancelOnInterrupt(ProgressCallback next = show_progress) : next_(std::move(next)) {}

    void operator()(const WorkDone& progress) const {
        if (guard_.interrupted()) throw Cancelled();
        next_(progress);
    }

private:
    ProgressCallback next_;
    platform::InterruptGuard guard_;
};

}  // namespace clipjury
