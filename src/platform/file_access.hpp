// What std::filesystem and the C library cannot do to a file in the same way everywhere.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

namespace clipjury::platform {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

enum class FileMode { read, write, append };

// As bytes, under any name, and closed to child processes. Null on failure, with errno set.
OpenFile open_file(const std::filesystem::path& file, FileMode mode);

// Returns once what was written is on the disk. False on failure, with errno set.
bool flush_to_disk(std::FILE* file);

// Keeps every other caller out until the file is closed, or its process ends in any way. False if
// another holds the lock. True on a file system that has no locks, so that work there can go on.
bool try_lock(std::FILE* file);

// Renames in one step, over a file or an empty folder. Windows cannot while any program has either
// open, as a virus scanner, a sync client or a colleague often has for a moment: there it waits for
// up to two seconds.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& from,
                                           const std::filesystem::path& to);

}  // namespace clipjury::platform
