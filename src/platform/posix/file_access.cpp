#include "platform/file_access.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

namespace clipjury::platform {

OpenFile open_file(const std::filesystem::path& file, FileMode mode) {
    constexpr std::array<const char*, 3> modes{"rbe", "wbe", "abe"};  // "e" is O_CLOEXEC.
    return OpenFile(std::fopen(file.c_str(), modes.at(std::to_underlying(mode))));
}

bool try_lock(std::FILE* file) {
    return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    return error;
}

}  // namespace clipjury::platform
