// Reading and writing whole files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clipjury {

using Path = std::filesystem::path;

inline constexpr std::uintmax_t max_text_file_bytes = std::uintmax_t{64} << 20;

// A UTF-8 file without its byte-order mark. Throws Error, naming the file, for anything else.
std::string read_text(const Path& file);

// A file or folder that takes its name only on commit(), so that it appears whole or not at all.
// Folders that are made for it go with it.
class PendingFile {
public:
    explicit PendingFile(Path target);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    // Where to write meanwhile: beside the target, hidden, and with the same extension.
    [[nodiscard]] const Path& path() const { return draft_; }
    void commit();

private:
    Path target_;
    Path draft_;
    std::vector<Path> new_folders_;  // Above the target, from the innermost.
};

void write_file(const Path& file, std::string_view bytes);

// 32 hex digits that identify the bytes of a file, of the files in a folder, or of the frames that
// a pattern names.
std::string content_hash(const Path& path);

// What can be told of the same files without reading them.
struct FileStamp {
    std::uint64_t version = 0;  // Changes with a file's name, size or time.
    std::uintmax_t bytes = 0;
};
// Nothing if the files are not there.
std::optional<FileStamp> file_stamp(const Path& path);

}  // namespace clipjury
