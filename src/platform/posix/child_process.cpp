#include "platform/child_process.hpp"

#include <fcntl.h>
#include <gio/gio.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <stdexcept>
#include <thread>

#include "platform/file_access.hpp"

namespace clipjury::platform {

struct ChildProcess::Handle {
    Handle() = default;
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() { g_clear_object(&process); }

    GSubprocess* process = nullptr;
    pid_t group = 0;  // 0 if it ended before it could be asked.

    // GLib reaps the child on a thread of its own, and then forgets its id.
    [[nodiscard]] bool running() const { return g_subprocess_get_identifier(process) != nullptr; }
};

ChildProcess::ChildProcess(const std::vector<std::string>& arguments,
                           const std::filesystem::path& folder, const std::filesystem::path& log)
    : handle_(std::make_unique<Handle>()) {
    const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (output < 0) {
        throw std::runtime_error(std::string("its log cannot be written (") + std::strerror(errno) +
                                 ")");
    }
    flock(output, LOCK_SH | LOCK_NB);  // The child inherits it; see is_log_in_use().
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_subprocess_launcher_take_stdout_fd(launcher, output);
    g_subprocess_launcher_set_cwd(launcher, folder.c_str());
    // A session of its own: one signal then reaches all that it starts, and it cannot stop to wait
    // for the terminal.
    g_subprocess_launcher_set_child_setup(launcher, [](gpointer) { setsid(); }, nullptr, nullptr);

    std::vector<const char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (const std::string& argument : arguments) pointers.push_back(argument.c_str());
    pointers.push_back(nullptr);
    g_autoptr(GError) error = nullptr;
    handle_->process = g_subprocess_launcher_spawnv(launcher, pointers.data(), &error);
    if (handle_->process == nullptr) throw std::runtime_error(error->message);
    if (const char* id = g_subprocess_get_identifier(handle_->process))
        handle_->group = std::stoi(id);
}

ChildProcess::ChildProcess(ChildProcess&&) noexcept = default;

ChildProcess::~ChildProcess() {
    if (handle_) stop();
}

std::optional<ChildEnding> ChildProcess::ending() const {
    if (handle_->running()) return std::nullopt;
    GSubprocess* process = handle_->process;
    if (g_subprocess_get_if_signaled(process) != 0) {
        return ChildEnding{
            false, "was ended by signal " + std::to_string(g_subprocess_get_term_sig(process))};
    }
    const int status = g_subprocess_get_exit_status(process);
    return ChildEnding{status == 0, "exited with status " + std::to_string(status)};
}

void ChildProcess::stop() {
    using namespace std::chrono_literals;
    if (handle_->group == 0 || !handle_->running()) return;
    kill(-handle_->group, SIGTERM);
    const auto deadline = std::chrono::steady_clock::now() + 2s;
    while (handle_->running() && std::chrono::steady_clock::now() < deadline)
        std::this_thread::sleep_for(10ms);
    kill(-handle_->group, SIGKILL);
    g_subprocess_wait(handle_->process, nullptr, nullptr);
}

bool is_log_in_use(const std::filesystem::path& log) {
    const OpenFile file = open_file(log, FileMode::append);
    return file && !try_lock(file.get());
}

}  // namespace clipjury::platform
