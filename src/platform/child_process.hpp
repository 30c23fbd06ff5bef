// A program that runs beside this one, with no shell and no terminal.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace clipjury::platform {

struct ChildEnding {
    bool succeeded = false;
    std::string how;  // A phrase, such as "exited with status 3".
};

class ChildProcess {
public:
    // It runs in `folder`, reads nothing, and writes both of its outputs to the end of `log`.
    // Throws std::runtime_error, with a phrase, if it cannot start.
    ChildProcess(const std::vector<std::string>& arguments, const std::filesystem::path& folder,
                 const std::filesystem::path& log);
    ChildProcess(ChildProcess&&) noexcept;
    ChildProcess& operator=(ChildProcess&&) = delete;
    ~ChildProcess();  // Stops it.

    // Nothing while it runs.
    [[nodiscard]] std::optional<ChildEnding> ending() const;
    // Asks it to end, with all that it started, and two seconds later makes them. Windows has no
    // way to ask.
    void stop();

private:
    struct Handle;
    std::unique_ptr<Handle> handle_;
};

// Whether a program that was given this log still has it open. One outlives a parent that is
// killed.
bool is_log_in_use(const std::filesystem::path& log);

}  // namespace clipjury::platform
