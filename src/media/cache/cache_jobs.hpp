// Shares the cache's budget among its clips, and chooses a worker's next job.
// The caller holds the cache's mutex.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "media/cache/cache_entry.hpp"

namespace clipjury {

using CacheEntries = std::vector<std::shared_ptr<CacheEntry>>;

struct CacheJob {
    enum class Kind {
        discard,
        open,
        decode,
        rescale,
        read_sound,
        close_decoder,
        confirm,
        stop_confirming,
    };

    Kind kind = Kind::open;
    std::shared_ptr<CacheEntry> entry;
    Frame frame;
    int rank = 0;  // The lowest goes first.
    Approach approach;
    bool hurried = false;  // As DecodeTarget has it.
};

// Giving a clip's memory back holds up the drawing of what takes its place, so it waits this long.
inline constexpr std::chrono::milliseconds grace_after_release{40};

int cache_workers();

void share_budget(const CacheEntries& entries, std::size_t budget);

// Decoders of large pictures take hundreds of megabytes, so only so many may be open at once.
bool room_for_decoder(const CacheEntries& entries, std::size_t bytes, std::size_t budget);

std::optional<CacheJob> choose_job(const CacheEntries& entries, std::size_t budget);

}  // namespace clipjury
