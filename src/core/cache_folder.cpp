// Each file is named by the hash of its key, and ends with the hash of its other bytes.
#include "core/cache_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <fstream>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "core/random.hpp"

namespace clipjury {
namespace {

Path cached_file(const CacheFolder& cache, std::string_view key) {
    return cache.folder / fmt::format("{:016x}{}", hash_text(key), cache.extension);
}

std::string checksum_of(std::string_view bytes) {
    const auto sum = std::bit_cast<std::array<char, sizeof(std::uint64_t)>>(hash_text(bytes));
    return {sum.begin(), sum.end()};
}

struct Use {
    std::size_t files = 0;
    std::uintmax_t bytes = 0;
};

// Gives what is left. A full folder loses a sixteenth, so that the next few files need no listing.
Use remove_longest_unused(const CacheFolder& cache) {
    struct Found {
        std::filesystem::file_time_type time;
        std::uintmax_t bytes = 0;
        Path file;
    };
    std::vector<Found> found;
    std::error_code gone;  // Another writer may be doing the same.
    for (const auto& entry : std::filesystem::directory_iterator(cache.folder)) {
        if (entry.path().extension() != cache.extension) continue;
        const std::uintmax_t bytes = entry.file_size(gone);
        if (!gone) found.push_back({entry.last_write_time(gone), bytes, entry.path()});
    }
    std::ranges::sort(found, std::ranges::greater{}, &Found::time);
    Use use{found.size()};
    for (const Found& one : found) use.bytes += one.bytes;
    if (use.files <= cache.most_files && use.bytes <= cache.most_bytes) return use;
    while (use.files > 1 && (use.files > cache.most_files - cache.most_files / 16 ||
                             use.bytes > cache.most_bytes - cache.most_bytes / 16)) {
        const Found& oldest = found[--use.files];
        use.bytes -= oldest.bytes;
        std::filesystem::remove(oldest.file, gone);
    }
    return use;
}

// A program lists each folder once, and then counts what it adds. Listing it for every file would
// make thousands of them take the square of the time.
void keep_within_limits(const CacheFolder& cache, std::uintmax_t added) {
    static std::mutex mutex;
    static std::map<std::pair<Path, std::string>, Use> uses;
    const std::scoped_lock lock(mutex);
    const auto [at, first] = uses.try_emplace({cache.folder, cache.extension});
    Use& use = at->second;
    use = {use.files + 1, use.bytes + added};
    if (first || use.files > cache.most_files || use.bytes > cache.most_bytes)
        use = remove_longest_unused(cache);
}

}  // namespace

std::optional<std::string> CacheFolder::read(std::string_view key) const {
    const Path file = cached_file(*this, key);
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error || size < sizeof(std::uint64_t) || size > most_bytes) return std::nullopt;
    std::string bytes(static_cast<std::size_t>(size), '\0');
    std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    const std::string sum = bytes.substr(bytes.size() - sizeof(std::uint64_t));
    bytes.resize(bytes.size() - sum.size());
    if (sum != checksum_of(bytes)) return std::nullopt;
    std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now(), error);
    return bytes;
}

void CacheFolder::write(std::string_view key, std::string_view bytes) const {
    // It would push out everything else, and then go itself.
    if (bytes.size() >= most_bytes) return;
    try {
        // What is kept may come from clips that others on this computer may not see.
        if (std::filesystem::create_directories(folder))
            std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
        // write_file() would wait until the disk has it. The checksum covers a torn write.
        PendingFile pending(cached_file(*this, key));
        std::ofstream(pending.path(), std::ios::binary) << bytes << checksum_of(bytes);
        pending.commit();
        keep_within_limits(*this, bytes.size() + sizeof(std::uint64_t));
    } catch (const std::exception&) {  // The work is done again next time.
        return;
    }
}

void CacheFolder::remove(std::string_view key) const {
    std::error_code ignored;
    std::filesystem::remove(cached_file(*this, key), ignored);
}

}  // namespace clipjury
