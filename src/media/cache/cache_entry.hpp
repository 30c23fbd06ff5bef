// One clip's part of the frame cache. Everything here is guarded by the cache's mutex, except
// `reader` and `converter`, which belong to the worker that has set `busy`.
#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <vector>

#include "media/cache/cache_policy.hpp"
#include "media/cache/frame_cache.hpp"
#include "media/convert.hpp"
#include "media/decode/clip_reader.hpp"

namespace clipjury {

struct CacheSlot {
    PicturePtr full;
    PicturePtr fitted;  // The same object as `full` where the box needs no scaling down.
    Size box;           // What `fitted` was made for.

    [[nodiscard]] std::size_t bytes() const;
};

struct CacheEntry {
    ClipFile file;
    ClipExtras extras;
    ClipDemand demand;
    ClipStatus status;
    bool busy = false;
    bool reading_sound = false;  // Apart from `busy`, so that a long track holds no picture up.
    std::optional<std::chrono::steady_clock::time_point> released;

    std::optional<ClipReader> reader;
    PictureConverter converter;
    // What the reader last said.
    Time origin{};
    bool decoder_open = false;
    bool confirming = false;  // Its second decoder is open.
    bool worth_confirming = false;

    Picture shape;                 // The largest picture so far, without its samples.
    std::vector<CacheSlot> slots;  // By frame.
    std::set<Frame> occupied;
    std::size_t bytes = 0;

    // Set from the budget.
    std::size_t share = 0;
    bool keep_full = false;
    std::size_t bytes_for_threads = 0;
    int threads = 1;

    [[nodiscard]] bool usable() const { return !released && status.times && status.error.empty(); }
    [[nodiscard]] bool may_guess() const {
        return demand.use == ClipUse::shown && !extras.content_hash;
    }
    [[nodiscard]] bool holds_guesses() const {
        return !occupied.empty() && !status.sure(*occupied.rbegin());
    }
    // One more than the container promised, once those are counted and until the end is found.
    [[nodiscard]] int frames_to_find() const;
    [[nodiscard]] Frame playhead() const;
    [[nodiscard]] std::size_t frame_bytes(bool with_full) const;
    [[nodiscard]] std::size_t need(bool with_full) const;
    // As many of these cores as one decoder has the memory to use.
    [[nodiscard]] int threads_on(int cores) const;
    [[nodiscard]] std::size_t decoder_bytes(int with_threads) const;
    [[nodiscard]] std::size_t decoder_bytes() const { return decoder_bytes(threads); }
    [[nodiscard]] FrameWindow window() const;
    [[nodiscard]] PicturePtr ready(Frame frame) const;
    // The frame nearest the playhead that can be made ready from its true pixels.
    [[nodiscard]] std::optional<Frame> next_to_rescale() const;
    [[nodiscard]] std::optional<DecodeTarget> next_to_decode() const;
    // The next frame that was decoded in a hurry, and has room for its true pixels.
    [[nodiscard]] std::optional<Frame> next_to_complete() const;

    void reckon_from(const Picture& picture);
    // What is replaced or evicted goes to `spent`, to be freed once the mutex is released.
    void store(Frame frame, CacheSlot slot, std::vector<CacheSlot>& spent);
    void evict(std::vector<CacheSlot>& spent);
    void drop_all(std::vector<CacheSlot>& spent);
};

}  // namespace clipjury
