#include "platform/interrupts.hpp"

#include <atomic>

#include "platform/windows/api.hpp"

namespace clipjury::platform {
namespace {

std::atomic<bool> request_noted;  // A handler can reach nothing but a global.

// It runs on a thread of its own. When the terminal is closing, the process ends as it returns.
BOOL WINAPI note_request(DWORD event) {
    request_noted = true;
    if (event == CTRL_CLOSE_EVENT) Sleep(4000);
    return TRUE;
}

}  // namespace

InterruptGuard::InterruptGuard() {
    request_noted = false;
    SetConsoleCtrlHandler(note_request, TRUE);
}

InterruptGuard::~InterruptGuard() { SetConsoleCtrlHandler(note_request, FALSE); }

bool InterruptGuard::interrupted() const { return request_noted; }

}  // namespace clipjury::platform
