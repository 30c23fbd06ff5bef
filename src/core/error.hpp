// The one exception that is shown to users: a cause, and perhaps a remedy.
#pragma once

#include <fmt/core.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <utility>

namespace clipjury {

class Error : public std::runtime_error {
public:
    // What to do about it, where that differs between a terminal and the window. Advice that suits
    // both is part of the cause. Any field may be empty.
    struct Remedy {
        std::string in_terminal;  // Sentences that give a command or a flag.
        std::string in_window;    // Sentences that give neither.
        std::string button;       // With it, the window offers to carry out `action`.
        std::function<void()> action;
    };

    explicit Error(const std::string& cause) : Error(cause, {}) {}
    Error(const std::string& cause, Remedy remedy)
        : std::runtime_error(remedy.in_terminal.empty() ? cause : cause + ' ' + remedy.in_terminal),
          cause_(cause),
          remedy_(std::move(remedy)) {}

    // what() is for a terminal: the cause, and then the remedy's command.
    [[nodiscard]] const std::string& cause() const { return cause_; }
    [[nodiscard]] const Remedy& remedy() const { return remedy_; }

private:
    std::string cause_;
    Remedy remedy_;
};

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace clipjury
