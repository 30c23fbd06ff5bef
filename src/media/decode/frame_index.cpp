#include "media/decode/frame_index.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "media/decode/standard_rate.hpp"
#include "media/limits.hpp"

namespace clipjury {
namespace {

constexpr Time unstated_duration = std::chrono::milliseconds(100);  // As browsers show a GIF's.

// A frame with no time, or with one that goes backwards, follows on from the frame before it.
template <typename Row>
FrameTimes times_from(const std::vector<Row>& rows) {
    if (std::ssize(rows) > max_clip_frames) {
        fail("the clip has more than the limit of {} frames", max_clip_frames);
    }
    FrameTimes times;
    std::optional<Time> origin;
    Time follows{};
    for (const Row& row : rows) {
        const FrameStamp& stamp = row.stamp;
        if (stamp.start && (!origin || *stamp.start - *origin <= times.edges.back())) {
            origin = *stamp.start - follows;
        }
        const Time start = stamp.start ? *stamp.start - *origin : follows;
        const Time before = times.edges.empty() ? unstated_duration : start - times.edges.back();
        times.edges.push_back(start);
        follows = start + (stamp.duration > Time{} ? stamp.duration : before);
        if (follows > max_clip_length) fail("the clip is longer than the limit of one hour");
    }
    times.edges.push_back(follows);
    return at_standard_rate(std::move(times), rows.empty() ? Time{} : rows.front().stamp.duration);
}

template <typename Row>
std::optional<Frame> row_starting_at(const std::vector<Row>& rows, Time start) {
    const auto found = std::ranges::lower_bound(rows, std::optional(start), {},
                                                [](const Row& row) { return row.stamp.start; });
    if (found == rows.end() || found->stamp.start != start) return std::nullopt;
    return Frame{static_cast<int>(found - rows.begin())};
}

Frame key_at_or_before(const std::vector<Frame>& keys, Frame frame) {
    const auto after = std::ranges::upper_bound(keys, frame);
    return after == keys.begin() ? Frame{0} : *(after - 1);
}

}  // namespace

CountedFrame CountedFrame::of(const SourcePicture& decoded) {
    return {decoded.stamp, decoded.picture.hash(), decoded.findable, decoded.key};
}

FrameIndex::FrameIndex(PacketTable table, const CountedFrame& first) {
    // A stream that was cut mid-group starts with packets that cannot be decoded.
    std::erase_if(table.rows, [&](const PacketTable::Row& row) {
        return first.findable && row.stamp.start && row.stamp.start < first.stamp.start;
    });
    times_ = std::make_shared<FrameTimes>(times_from(table.rows));
    if (table.trustworthy) listed_ = std::move(table.rows);
    for (Frame frame; frame.index() < listed_.size(); ++frame) {
        if (listed_[frame.index()].key) listed_keys_.push_back(frame);
    }
    count(first);
}

Frame FrameIndex::entry_point(Frame frame, bool by_table) const {
    if (!seekable_) return {0};
    const Frame listed = by_table ? key_at_or_before(listed_keys_, frame) : Frame{0};
    return listed >= frontier() ? listed : key_at_or_before(counted_keys_, frame);
}

std::optional<Time> FrameIndex::start(Frame frame) const {
    if (frame < frontier()) return counted_[frame.index()].stamp.start;
    return lists(frame) ? listed_[frame.index()].stamp.start : std::nullopt;
}

std::optional<Frame> FrameIndex::frame_at(Time start) const {
    return listed_.empty() ? row_starting_at(counted_, start) : row_starting_at(listed_, start);
}

bool FrameIndex::accept(Frame frame, std::uint64_t hash) {
    if (frame < frontier()) return counted_[frame.index()].hash == hash;
    return guesses_.try_emplace(frame, hash).first->second == hash;
}

void FrameIndex::count(const CountedFrame& frame) {
    const Frame number = frontier();
    if (!frame.findable || (number > Frame{0} && frame.stamp.start <= counted_.back().stamp.start))
        distrust_seeking();
    const auto guess = guesses_.find(number);
    if (start(number) != frame.stamp.start ||
        (guess != guesses_.end() && guess->second != frame.hash))
        distrust_table();
    guesses_.erase(number);
    counted_.push_back(frame);
    if (frame.key) counted_keys_.push_back(number);
    if (frontier().value > times_->frames()) publish_times();
}

void FrameIndex::reach_end() {
    if (lists(frontier())) distrust_table();
    complete_ = true;
    publish_times();
}

void FrameIndex::distrust_table() {
    guesses_withdrawn_ |= !guesses_.empty();
    guesses_.clear();
    listed_.clear();
    listed_keys_.clear();
}

void FrameIndex::distrust_seeking() {
    distrust_table();
    seekable_ = false;
}

void FrameIndex::publish_times() {
    FrameTimes times = times_from(counted_);
    if (times != *times_) times_ = std::make_shared<FrameTimes>(std::move(times));
}

}  // namespace clipjury
