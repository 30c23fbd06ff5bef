// Decodes clips on worker threads into memory with a budget. The owner's thread says what it
// wants and takes what is ready; it never waits for a decoder.
//
// Frames are held at the size of their pane, which is quick to draw and makes the budget go far.
// Where there is room, or the view is zoomed, the true pixels are held beside them. Fresh memory
// for those costs about as much as decoding, so frames that are awaited get theirs in a later pass.
//
// A far frame of a clip on screen may be found by its packet table, and its number is confirmed in
// spare time. Posters, and clips that are hashed, only ever get frames whose numbers are sure.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "media/decode/sound.hpp"
#include "media/decode/source.hpp"

namespace clipjury {

enum class ClipUse {
    shown,     // On screen now.
    poster,    // One frame, as a thumbnail.
    upcoming,  // In the next trial: served with the time and memory that are left.
};

struct ClipDemand {
    ClipUse use = ClipUse::shown;
    Frame playhead;
    bool backwards = false;
    Size box;  // The picture is fitted into this. While it is empty, nothing more is decoded.
    bool zoomed = false;
    bool playing = false;
    // While a jump's picture or the next trial's is being drawn, all other work waits. Without a
    // GPU, it would double the time to draw it.
    bool landing = false;

    bool operator==(const ClipDemand&) const = default;
};

struct ClipStatus {
    std::string error;                        // Why it cannot be shown. It never names the file.
    std::shared_ptr<const FrameTimes> times;  // Null until the clip is open.
    bool complete = false;                    // `times` is exact.
    bool damaged = false;
    Size display;
    std::string content_hash;
    std::shared_ptr<const Sound> sound;  // Null until it has been read.
    std::optional<Frame> unsure_from;    // Numbers from here on rest on the packet table alone.
    // When it changes, pictures that were taken earlier may have had the wrong numbers.
    int edition = 0;

    [[nodiscard]] bool sure(Frame frame) const { return !unsure_from || frame < *unsure_from; }
};

struct ClipExtras {
    bool sound = false;
    bool content_hash = false;  // For a clip that is being scored.
};

class CacheState;
struct CacheEntry;

// Keeps one clip in the cache. It must not outlive the cache.
class CachedClip {
public:
    CachedClip(CacheState& cache, std::shared_ptr<CacheEntry> entry);
    CachedClip(const CachedClip&) = delete;
    CachedClip& operator=(const CachedClip&) = delete;
    ~CachedClip();

    void demand(const ClipDemand& demand);
    [[nodiscard]] ClipStatus status() const;
    // Null unless the frame is ready, at the size that was last demanded.
    [[nodiscard]] PicturePtr picture(Frame frame) const;
    // The runs of frames in memory, each as its first and last.
    [[nodiscard]] std::vector<std::pair<Frame, Frame>> held() const;

private:
    CacheState& cache_;
    std::shared_ptr<CacheEntry> entry_;
};

class FrameCache {
public:
    // A worker calls `wake` when a demanded frame or a status has become ready.
    // `index_folder` is as ClipReader has it.
    FrameCache(std::size_t budget_bytes, std::function<void()> wake, Path index_folder = {});
    FrameCache(const FrameCache&) = delete;
    FrameCache& operator=(const FrameCache&) = delete;
    ~FrameCache();

    std::unique_ptr<CachedClip> open(ClipFile file, ClipExtras extras,
                                     ClipUse use = ClipUse::shown);

    // Whether any worker has something to do.
    [[nodiscard]] bool busy() const;
    [[nodiscard]] std::size_t picture_bytes() const;

private:
    std::unique_ptr<CacheState> state_;
};

}  // namespace clipjury
