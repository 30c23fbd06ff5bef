// clipjury.com. clipjury.exe has no console, so that a double click opens none, and for that reason
// a terminal does not wait for it. A terminal finds this first, and this does wait.
#include <cstdio>
#include <string>

#include "platform/windows/api.hpp"

int main() {
    std::wstring program(UNICODE_STRING_MAX_CHARS, L'\0');
    program.resize(GetModuleFileNameW(nullptr, program.data(), UNICODE_STRING_MAX_CHARS));
    program.replace(program.size() - 3, 3, L"exe");

    // Ctrl+C reaches both programs, and the other may have to tidy up.
    SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);
    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                       .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION made{};
    if (CreateProcessW(program.c_str(), GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr,
                       nullptr, &start, &made) == 0) {
        std::fputs("clipjury: clipjury.exe must be in the same folder as clipjury.com.\n", stderr);
        return 1;
    }
    WaitForSingleObject(made.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(made.hProcess, &status);
    return static_cast<int>(status);
}
