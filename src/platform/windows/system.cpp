#include "platform/system.hpp"

#include <fcntl.h>
#include <glib.h>
#include <io.h>

#include <clocale>
#include <cstdlib>

#include "platform/windows/api.hpp"

// It needs what is above.
#include <winternl.h>

namespace clipjury::platform {
namespace {

// The manifest asks for long paths too, but Windows heeds that only under a policy that is off
// unless an administrator has set it. This is the flag that the policy sets, as Go's runtime does.
void allow_long_paths() {
    constexpr BYTE long_path_aware = 0x80;
    NtCurrentTeb()->ProcessEnvironmentBlock->Reserved2[0] |= long_path_aware;
}

HANDLE handle_of(std::FILE* stream) {
    if (_fileno(stream) < 0) return nullptr;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): The C library holds a handle as a number.
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

// A program with no console of its own inherits pipes and files, but not its terminal.
void join_terminal(std::FILE* stream, bool attached) {
    if (GetFileType(handle_of(stream)) == FILE_TYPE_UNKNOWN)
        std::freopen(attached ? "CONOUT$" : "NUL", "w+", stream);
    if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode) != 0) {
        SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    } else {
        _setmode(_fileno(stream), _O_BINARY);  // The same bytes as on any other system.
    }
}

}  // namespace

void prepare_process() {
    allow_long_paths();
    std::setlocale(LC_CTYPE, ".UTF8");  // The C library then writes UTF-8 to any console.
    // Pango complains on the terminal of each font that DirectWrite cannot describe.
    g_log_set_handler(
        "Pango", static_cast<GLogLevelFlags>(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING),
        [](const char*, GLogLevelFlags, const char*, void*) {}, nullptr);
    const bool attached = AttachConsole(ATTACH_PARENT_PROCESS) != 0;
    join_terminal(stdout, attached);
    join_terminal(stderr, attached);
}

void lower_thread_priority(GivesWay how_far) {
    SetThreadPriority(GetCurrentThread(), how_far == GivesWay::a_little
                                              ? THREAD_PRIORITY_BELOW_NORMAL
                                              : THREAD_PRIORITY_LOWEST);
}

void return_large_blocks_when_freed() {}

std::size_t physical_memory() {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
}

void set_environment(const char* name, const std::string& value) { _putenv_s(name, value.c_str()); }

std::string login_name() {
    return environment("USERNAME").empty() ? "rater" : environment("USERNAME");
}

// _isatty() says the same of NUL.
bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != 0;
}

// Nothing roams: the private copies of scores, and the mark in their events, are this machine's.
std::filesystem::path usual_user_folder(UserFolder kind) {
    const std::filesystem::path local = environment("LOCALAPPDATA");
    const std::filesystem::path own =
        (local.empty() ? std::filesystem::temp_directory_path() : local) / "clipjury";
    return kind == UserFolder::cache ? own / "cache" : own;
}

}  // namespace clipjury::platform
