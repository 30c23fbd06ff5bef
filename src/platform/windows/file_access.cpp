#include "platform/file_access.hpp"

#include <io.h>

#include <array>
#include <chrono>
#include <thread>
#include <utility>

#include "platform/windows/api.hpp"

namespace clipjury::platform {

OpenFile open_file(const std::filesystem::path& file, FileMode mode) {
    constexpr std::array modes{L"rbN", L"wbN", L"abN"};  // "N" keeps it from child processes.
    return OpenFile(_wfopen(file.c_str(), modes.at(std::to_underlying(mode))));
}

bool flush_to_disk(std::FILE* file) {
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

// A lock here stops reads and writes too, so it is on a byte that no file has.
bool try_lock(std::FILE* file) {
    OVERLAPPED place{};
    place.OffsetHigh = 0x7FFFFFFF;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): The C library holds a handle as a number.
    return LockFileEx(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file))),
                      LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) != 0 ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    using namespace std::chrono_literals;
    std::error_code ignored;
    // This fails, as it must, if the folder holds anything.
    if (std::filesystem::is_directory(from, ignored)) RemoveDirectoryW(to.c_str());
    const auto deadline = std::chrono::steady_clock::now() + 2s;
    while (MoveFileExW(from.c_str(), to.c_str(),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) == 0) {
        const std::error_code error = last_error();
        const bool held =
            error.value() == ERROR_SHARING_VIOLATION || error.value() == ERROR_ACCESS_DENIED;
        if (!held || std::chrono::steady_clock::now() > deadline) return error;
        std::this_thread::sleep_for(20ms);
    }
    return {};
}

}  // namespace clipjury::platform
