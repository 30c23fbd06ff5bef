#include "core/files.hpp"

#include <utf8proc.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <vector>

#include "core/error.hpp"
#include "core/image_sequence.hpp"
#include "core/random.hpp"
#include "platform/error_cause.hpp"
#include "platform/file_access.hpp"

namespace clipjury {
namespace {

template <typename Take>
void read_blocks(const Path& file, Take take) {
    const platform::OpenFile in = platform::open_file(file, platform::FileMode::read);
    std::vector<char> block(std::size_t{1} << 16);
    while (in && std::ferror(in.get()) == 0) {
        if (std::feof(in.get()) != 0) return;
        take(std::string_view(block.data(), std::fread(block.data(), 1, block.size(), in.get())));
    }
    fail("Cannot read {}: {}.", file.string(), std::strerror(errno));
}

bool is_utf8_text(std::string_view text) {
    for (utf8proc_int32_t code = 0; !text.empty();) {
        const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             std::ssize(text), &code);
        if (length < 0 || code == 0) return false;
        text.remove_prefix(static_cast<std::size_t>(length));
    }
    return true;
}

}  // namespace

std::string read_text(const Path& file) {
    std::string text;
    read_blocks(file, [&](std::string_view block) {
        if (text.size() + block.size() > max_text_file_bytes) {
            fail("{} is larger than the limit of {} MiB for a text file.", file.string(),
                 max_text_file_bytes >> 20);
        }
        text += block;
    });
    // A zip file, as .xlsx, .ods and .numbers are, or the container of an .xls.
    if (text.starts_with("PK\x03\x04") || text.starts_with("\xD0\xCF\x11\xE0")) {
        fail(
            "{} is a workbook or an archive, and not text. Save the sheet as CSV, with the UTF-8 "
            "encoding.",
            file.string());
    }
    if (!is_utf8_text(text)) {
        fail("{} is not UTF-8 text. Save it again with the UTF-8 encoding.", file.string());
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    return text;
}

PendingFile::PendingFile(Path target)
    : target_(target.has_filename() ? std::move(target) : target.parent_path()),
      draft_(target_.parent_path() /
             fmt::format(".part-{}{}", random_token(), target_.extension().string())) {
    std::error_code error;
    for (Path folder = target_.parent_path();
         folder.has_relative_path() && std::filesystem::symlink_status(folder, error).type() ==
                                           std::filesystem::file_type::not_found;
         folder = folder.parent_path())
        new_folders_.push_back(folder);
}

PendingFile::~PendingFile() {
    std::error_code ignored;
    std::filesystem::remove_all(draft_, ignored);
    for (const Path& folder : new_folders_) {
        if (std::filesystem::is_directory(folder, ignored))
            std::filesystem::remove(folder, ignored);
    }
}

void PendingFile::commit() {
    std::error_code error;
    // A team may have opened the old file to each other, or closed it to everyone else.
    if (const auto old = std::filesystem::status(target_, error); is_regular_file(old)) {
        std::filesystem::permissions(draft_, old.permissions(), error);
    }
    error = platform::replace_file(draft_, target_);
    if (error) fail("Cannot write {}: {}.", target_.string(), platform::cause_of(error));
}

void write_file(const Path& file, std::string_view bytes) {
    // Renaming over a device or a link would replace it instead of writing to it.
    std::error_code ignored;
    const bool in_place = std::filesystem::is_other(file, ignored);
    const bool linked = !in_place && std::filesystem::is_symlink(file, ignored);
    PendingFile pending(linked ? std::filesystem::weakly_canonical(file) : file);
    platform::OpenFile out =
        platform::open_file(in_place ? file : pending.path(), platform::FileMode::write);
    if (!out || std::fwrite(bytes.data(), 1, bytes.size(), out.get()) != bytes.size() ||
        (in_place ? std::fflush(out.get()) != 0 : !platform::flush_to_disk(out.get()))) {
        fail("Cannot write {}: {}.", file.string(), std::strerror(errno));
    }
    out.reset();  // Windows cannot rename a file that is open.
    if (!in_place) pending.commit();
}

namespace {

// The one file, or the images of a sequence.
std::vector<Path> files_of_clip(const Path& path) {
    std::vector<Path> files;
    if (std::filesystem::is_directory(path)) {
        for (const auto& entry : std::filesystem::directory_iterator(path)) {
            const bool hidden = entry.path().filename().string().starts_with('.');
            if (entry.is_regular_file() && !hidden) files.push_back(entry.path());
        }
        std::ranges::sort(files);
    } else if (is_sequence(path)) {
        files = numbered_images(path);
        if (files.empty()) fail("Cannot read {}: there are no such frames.", path.string());
    } else {
        files.push_back(path);
    }
    return files;
}

}  // namespace

std::optional<FileStamp> file_stamp(const Path& path) {
    FileStamp stamp;
    try {
        for (const Path& file : files_of_clip(path)) {
            const std::uintmax_t bytes = std::filesystem::file_size(file);
            const auto time = static_cast<std::int64_t>(
                std::filesystem::last_write_time(file).time_since_epoch().count());
            stamp.bytes += bytes;
            stamp.version = hash_text(
                fmt::format("{} {} {}", file.filename().string(), bytes, time), stamp.version);
        }
    } catch (const std::runtime_error&) {  // Reading the file gives the cause.
        return std::nullopt;
    }
    return stamp;
}

std::string content_hash(const Path& path) {
    const std::vector<Path> files = files_of_clip(path);
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                         &XXH3_freeState);
    XXH3_128bits_reset(state.get());
    for (const Path& file : files) {
        read_blocks(file, [&](std::string_view block) {
            XXH3_128bits_update(state.get(), block.data(), block.size());
        });
    }
    const XXH128_hash_t hash = XXH3_128bits_digest(state.get());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace clipjury
