#include "cli/terminal.hpp"

#include <chrono>
#include <iostream>
#include <mutex>
#include <optional>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "platform/system.hpp"

namespace clipjury {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

struct StatusLine {
    std::mutex mutex;
    std::optional<std::chrono::steady_clock::time_point> last;  // None while no work is under way.
    bool shown = false;
};

}  // namespace

void print_line(std::string_view text) { print_document(printable(text) + '\n'); }

void print_document(std::string_view bytes) {
    show_progress({});
    if (!(std::cout << bytes << std::flush)) {
        fail(
            "Cannot write to standard output. If it goes to a file, check that the disk has "
            "space.");
    }
}

void print_aside(std::string_view text) {
    show_progress({});
    std::cerr << printable(text) << '\n';
}

void show_progress(const WorkDone& progress) {
    static StatusLine line;
    const std::scoped_lock lock(line.mutex);
    if (progress.stage.empty()) {
        line.last.reset();
        if (std::exchange(line.shown, false)) std::cerr << erase_line;
        return;
    }
    const auto now = std::chrono::steady_clock::now();
    if (!line.last) line.last = now;
    if (now - *line.last < std::chrono::milliseconds(250) || !platform::is_terminal(stderr)) return;
    line.last = now;
    line.shown = true;
    // Without wrapping, because only one row can be erased.
    std::cerr << fmt::format("{}\x1b[?7l{} (Ctrl+C stops, and changes nothing)\x1b[?7h", erase_line,
                             describe(progress));
}

}  // namespace clipjury
