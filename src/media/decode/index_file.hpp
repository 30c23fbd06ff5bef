// Keeps a clip's counted frames from one run to the next. It is only ever a saving, so nothing here
// throws: an index that is stale or damaged reads as none, and a write that fails is dropped.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/cache_folder.hpp"
#include "media/decode/frame_index.hpp"

namespace clipjury {

// In the user's cache folder.
Path user_index_folder();

struct KeptIndex {
    std::vector<CountedFrame> frames;  // From the first. Empty if there is no index.
    bool complete = false;
};

class IndexFile {
public:
    // It notes the clip's size and time now, so make it before the clip is read.
    IndexFile(const Path& folder, ClipFile clip);

    [[nodiscard]] KeptIndex read() const;
    void write(std::span<const CountedFrame> frames, bool complete) const;
    void remove() const;
    // Since this object was made.
    [[nodiscard]] bool clip_changed() const;

private:
    ClipFile clip_;
    CacheFolder folder_;
    std::string key_;
    std::uint64_t version_;  // Of the clip, of FFmpeg and of this format.
};

}  // namespace clipjury
