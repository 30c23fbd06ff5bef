#include "cli/terminal.hpp"

#include <iostream>

#include "core/error.hpp"
#include "core/text.hpp"
#include "platform/system.hpp"

namespace clipjury {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

}  // namespace

void print_line(std::string_view text) { print_document(printable(text) + '\n'); }

void print_document(std::string_view bytes) {
    if (!(std::cout << bytes << std::flush)) {
        fail(
            "Cannot write to standard output. If it goes to a file, check that the disk has "
            "space.");
    }
}

void print_aside(std::string_view text) { std::cerr << printable(text) << '\n'; }

StatusLine::~StatusLine() {
    if (shown_) std::cerr << erase_line;
}

void StatusLine::operator()(const WorkDone& progress) {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_ < std::chrono::milliseconds(250) || !platform::is_terminal(stderr)) return;
    last_ = now;
    shown_ = true;
    std::cerr << erase_line << describe(progress) << " (Ctrl+C stops, and changes nothing)";
}

}  // namespace clipjury
