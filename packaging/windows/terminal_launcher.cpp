// clipjury.com. clipjury.exe has no console, so that a double click opens none, and for that reason
// a terminal does not wait for it. A terminal finds this first, and this does wait.
#include <array>
#include <cstdio>
#include <cwchar>

#include "platform/windows/api.hpp"

int main() {
    std::array<wchar_t, UNICODE_STRING_MAX_CHARS> program{};
    const DWORD length = GetModuleFileNameW(nullptr, program.data(), UNICODE_STRING_MAX_CHARS);
    if (length > 3) std::wmemcpy(&program[length - 3], L"exe", 3);

    // Ctrl+C reaches both programs, and the other may have to tidy up.
    SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);
    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                       .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION made{};
    if (CreateProcessW(program.data(), GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr,
                       nullptr, &start, &made) == 0) {
        std::fputs("clipjury: clipjury.exe must be in the same folder as clipjury.com.\n", stderr);
        return 1;
    }
    WaitForSingleObject(made.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(made.hProcess, &status);
    return static_cast<int>(status);
}
