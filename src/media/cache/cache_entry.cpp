#include "media/cache/cache_entry.hpp"

#include <algorithm>
#include <utility>

namespace clipjury {
namespace {

constexpr int max_window_frames = 4096;  // Bounds the search for a gap in a long, tiny clip.
constexpr int min_window_frames = 2;
constexpr std::size_t pictures_in_a_decoder = 12;  // References, reordering and motion tables.
constexpr std::size_t pictures_in_a_thread = 2;
constexpr int max_decoder_threads = 16;

}  // namespace

std::size_t CacheSlot::bytes() const {
    return (full ? full->bytes() : 0) + (fitted && fitted != full ? fitted->bytes() : 0);
}

int CacheEntry::frames_to_find() const {
    return status.times->frames() + (status.complete || status.unsure_from ? 0 : 1);
}

Frame CacheEntry::playhead() const {
    return std::min(demand.playhead, Frame{status.times->frames() - 1});
}

void CacheEntry::reckon_from(const Picture& picture) {
    shape = picture;
    shape.storage.reset();
    for (Plane& plane : shape.planes) plane.data = nullptr;
}

std::size_t CacheEntry::frame_bytes(bool with_full) const {
    const Size size = shape.size_for(demand.box);
    if (size == shape.size()) return shape.bytes();
    constexpr int row_alignment = 64;
    const Size padded{(size.width + row_alignment - 1) / row_alignment * row_alignment,
                      size.height};
    return static_cast<std::size_t>(padded.area()) * shape.planes.size() * shape.sample_bytes() +
           (with_full ? shape.bytes() : 0);
}

std::size_t CacheEntry::need(bool with_full) const {
    const int frames = demand.use == ClipUse::poster ? 1 : frames_to_find();
    return frame_bytes(with_full) * std::min(frames, max_window_frames);
}

int CacheEntry::threads_on(int cores) const {
    const std::size_t each = std::max<std::size_t>(shape.bytes() * pictures_in_a_thread, 1);
    const int affordable = 1 + static_cast<int>(bytes_for_threads / each);
    // A thread often waits for the picture before its own, so one more keeps the cores busy.
    return cores > 1 ? std::min({cores + 1, affordable, max_decoder_threads}) : 1;
}

std::size_t CacheEntry::decoder_bytes(int with_threads) const {
    const auto more = static_cast<std::size_t>(with_threads - 1);
    return shape.bytes() * (pictures_in_a_decoder + more * pictures_in_a_thread);
}

FrameWindow CacheEntry::window() const {
    if (demand.use == ClipUse::poster) return {playhead(), playhead()};
    const auto capacity =
        std::max(static_cast<int>(share / frame_bytes(keep_full)), min_window_frames);
    return window_around(playhead(), demand.backwards, capacity, frames_to_find());
}

PicturePtr CacheEntry::ready(Frame frame) const {
    if (frame.index() >= slots.size()) return nullptr;
    const CacheSlot& slot = slots[frame.index()];
    if (slot.fitted && slot.box == demand.box) return slot.fitted;
    return slot.full && slot.full->size_for(demand.box) == slot.full->size() ? slot.full : nullptr;
}

std::optional<Frame> CacheEntry::next_to_rescale() const {
    const FrameWindow wanted = window();
    const Frame centre = playhead();
    const int reach = std::max(centre - wanted.first, wanted.last - centre);
    for (int distance = 0; distance <= reach; ++distance) {
        for (const Frame frame : {centre + distance, centre - distance}) {
            if (!wanted.contains(frame) || frame.index() >= slots.size()) continue;
            const CacheSlot& slot = slots[frame.index()];
            if (slot.full && slot.box != demand.box) return frame;
        }
    }
    return std::nullopt;
}

std::optional<DecodeTarget> CacheEntry::next_to_decode() const {
    const FrameWindow wanted = window();
    const auto missing = [&](Frame frame) {
        if (frame.index() >= slots.size()) return true;
        const CacheSlot& slot = slots[frame.index()];
        return !slot.full && (!slot.fitted || slot.box != demand.box);
    };
    return next_decode({
        .window = wanted,
        .playhead = playhead(),
        .backwards = demand.backwards,
        .holds_whole_clip = wanted.last - wanted.first + 1 == frames_to_find(),
        .position = decoder_open ? std::optional(reader->position()) : std::nullopt,
        .missing = missing,
        .entry_point = [&](Frame frame) { return reader->entry_point(frame, may_guess()); },
    });
}

std::optional<Frame> CacheEntry::next_to_complete() const {
    if (!keep_full || holds_guesses()) return std::nullopt;
    const FrameWindow wanted = window();
    std::optional<Frame> first;
    for (const Frame frame : occupied) {
        if (!wanted.contains(frame) || slots[frame.index()].full) continue;
        if (decoder_open && frame >= reader->position()) return frame;
        if (!first) first = frame;
    }
    return first;
}

void CacheEntry::store(Frame frame, CacheSlot slot, std::vector<CacheSlot>& spent) {
    if (frame.index() >= slots.size()) slots.resize(frame.index() + 1);
    CacheSlot& place = slots[frame.index()];
    bytes = bytes - place.bytes() + slot.bytes();
    if (slot.bytes() > 0) {
        occupied.insert(frame);
    } else {
        occupied.erase(frame);
    }
    spent.push_back(std::exchange(place, std::move(slot)));
}

void CacheEntry::drop_all(std::vector<CacheSlot>& spent) {
    while (!occupied.empty()) store(*occupied.begin(), {}, spent);
}

void CacheEntry::evict(std::vector<CacheSlot>& spent) {
    const FrameWindow wanted = window();
    while (bytes > share && !occupied.empty()) {
        const Frame first = *occupied.begin();
        const Frame last = *occupied.rbegin();
        const Frame farthest = wanted.first - first > last - wanted.last ? first : last;
        if (wanted.contains(farthest)) break;
        store(farthest, {}, spent);
    }
    // What is left over is in the window, and was made for another view.
    for (Frame frame = wanted.last; bytes > share && frame >= wanted.first; frame = frame - 1) {
        if (!occupied.contains(frame)) continue;
        CacheSlot slot = slots[frame.index()];
        if (slot.box != demand.box) slot = {slot.full};
        if (frame == playhead() && !slot.fitted) continue;
        if (!keep_full && slot.full != slot.fitted) slot.full.reset();
        if (slot.bytes() < slots[frame.index()].bytes()) store(frame, std::move(slot), spent);
    }
}

}  // namespace clipjury
