// Windows' own header, and what every caller of it needs.
#pragma once

#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

namespace clipjury::platform {

struct CloseWindowsHandle {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, CloseWindowsHandle>;

// The program's manifest makes UTF-8 its narrow encoding, so a path converts either way.
inline std::wstring wide(const std::string& text) { return std::filesystem::path(text).native(); }

inline std::error_code last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

}  // namespace clipjury::platform
