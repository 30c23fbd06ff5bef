#include "platform/child_process.hpp"

#include <stdexcept>

#include "platform/error_cause.hpp"
#include "platform/system.hpp"
#include "platform/windows/api.hpp"
#include "platform/windows_command.hpp"

namespace clipjury::platform {
namespace {

namespace fs = std::filesystem;

// As a terminal in `folder` would find it. CreateProcess() would look from this process's folder.
fs::path find_program(const fs::path& name, const fs::path& folder) {
    const fs::path wanted = name.has_parent_path() ? fs::absolute(folder / name) : name;
    const std::wstring places = fs::absolute(folder).native() + L';' + wide(environment("PATH"));
    std::vector<wchar_t> found(UNICODE_STRING_MAX_CHARS);
    for (const wchar_t* ending : {L".exe", L".com", L".bat", L".cmd", L""}) {
        if (SearchPathW(places.c_str(), (wanted.native() + ending).c_str(), nullptr,
                        static_cast<DWORD>(found.size()), found.data(), nullptr) != 0) {
            return found.data();
        }
    }
    throw std::runtime_error("there is no program " + name.string());
}

// A process cannot start in a folder whose path is over 260 characters, but its 8.3 names may do.
std::wstring as_working_folder(const fs::path& folder) {
    std::wstring whole = fs::absolute(folder).native();
    if (whole.size() < MAX_PATH - 2) return whole;
    const DWORD length =
        GetShortPathNameW(whole.c_str(), whole.data(), static_cast<DWORD>(whole.size()));
    if (length > 0 && length < whole.size()) whole.resize(length);
    return whole;
}

OwnedHandle open_for_child(const fs::path& file, DWORD access, DWORD creation) {
    SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
    HANDLE handle =
        CreateFileW(file.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    &inherited, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE)
        throw std::runtime_error("its log cannot be written (" + cause_of(last_error()) + ")");
    return OwnedHandle(handle);
}

}  // namespace

struct ChildProcess::Handle {
    OwnedHandle process;
    OwnedHandle job;  // It and all that it starts.
};

ChildProcess::ChildProcess(const std::vector<std::string>& arguments, const fs::path& folder,
                           const fs::path& log)
    : handle_(std::make_unique<Handle>()) {
    std::vector<std::string> found = arguments;
    found.front() = find_program(arguments.front(), folder).string();
    std::wstring line = wide(windows_command_line(found));
    const OwnedHandle input = open_for_child("NUL", GENERIC_READ, OPEN_EXISTING);
    const OwnedHandle output = open_for_child(log, GENERIC_WRITE, OPEN_ALWAYS);
    // MSYS programs cannot write to a handle that may only append.
    SetFilePointer(output.get(), 0, nullptr, FILE_END);
    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = input.get(),
                       .hStdOutput = output.get(),
                       .hStdError = output.get()};
    PROCESS_INFORMATION made{};
    // It waits until it is in the job, so that nothing that it starts is outside.
    if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                       CREATE_SUSPENDED | CREATE_NO_WINDOW, nullptr,
                       as_working_folder(folder).c_str(), &start, &made) == 0) {
        throw std::runtime_error(cause_of(last_error()));
    }
    const OwnedHandle thread(made.hThread);
    handle_->process.reset(made.hProcess);
    handle_->job.reset(CreateJobObjectW(nullptr, nullptr));
    AssignProcessToJobObject(handle_->job.get(), made.hProcess);
    ResumeThread(made.hThread);
}

ChildProcess::ChildProcess(ChildProcess&&) noexcept = default;

ChildProcess::~ChildProcess() {
    if (handle_) stop();
}

std::optional<ChildEnding> ChildProcess::ending() const {
    if (WaitForSingleObject(handle_->process.get(), 0) == WAIT_TIMEOUT) return std::nullopt;
    DWORD status = 0;
    GetExitCodeProcess(handle_->process.get(), &status);
    return ChildEnding{status == 0, "exited with status " + std::to_string(status)};
}

// A program with no window and no terminal cannot be asked.
void ChildProcess::stop() {
    if (WaitForSingleObject(handle_->process.get(), 0) != WAIT_TIMEOUT) return;
    TerminateJobObject(handle_->job.get(), 1);
    TerminateProcess(handle_->process.get(), 1);
    WaitForSingleObject(handle_->process.get(), INFINITE);
}

bool is_log_in_use(const fs::path& log) {
    HANDLE alone = CreateFileW(log.c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING,
                               FILE_ATTRIBUTE_NORMAL, nullptr);
    if (alone == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(alone);
    return false;
}

}  // namespace clipjury::platform
