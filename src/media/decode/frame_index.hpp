// What is known of a clip's frames: those that a straight decode has counted, and after them, those
// that a trusted packet table lists. It reads no file. ClipReader has the steps.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "media/decode/source.hpp"

namespace clipjury {

// One picture of the straight decode.
struct CountedFrame {
    FrameStamp stamp;
    std::uint64_t hash = 0;
    bool findable = false;
    bool key = false;

    static CountedFrame of(const SourcePicture& decoded);
    bool operator==(const CountedFrame&) const = default;
};

class FrameIndex {
public:
    FrameIndex() = default;
    // This, count() and reach_end() throw Error once the clip is past a limit.
    FrameIndex(PacketTable table, const CountedFrame& first);

    [[nodiscard]] const std::shared_ptr<const FrameTimes>& times() const { return times_; }
    [[nodiscard]] const std::vector<CountedFrame>& counted() const { return counted_; }
    // The first frame that has not been counted.
    [[nodiscard]] Frame frontier() const { return {static_cast<int>(counted_.size())}; }
    [[nodiscard]] bool complete() const { return complete_; }
    [[nodiscard]] bool seekable() const { return seekable_; }
    // Whether the table is still trusted, and has this frame.
    [[nodiscard]] bool lists(Frame frame) const { return frame.index() < listed_.size(); }
    // The table lost its trust while some pictures had numbers from it alone.
    [[nodiscard]] bool guesses_withdrawn() const { return guesses_withdrawn_; }

    // The key frame from which `frame` is decoded: a counted one, unless `by_table`.
    [[nodiscard]] Frame entry_point(Frame frame, bool by_table) const;
    [[nodiscard]] std::optional<Time> start(Frame frame) const;
    [[nodiscard]] std::optional<Frame> frame_at(Time start) const;

    // Whether a picture with this hash may be given out as that frame. If the frame has not been
    // counted, the hash is kept until it is.
    bool accept(Frame frame, std::uint64_t hash);
    // Takes the frame at the frontier, and holds the table to it.
    void count(const CountedFrame& frame);
    void reach_end();
    void distrust_table();
    void distrust_seeking();

private:
    void publish_times();

    std::vector<CountedFrame> counted_;
    std::vector<Frame> counted_keys_;
    std::vector<PacketTable::Row> listed_;  // Empty unless it is trusted.
    std::vector<Frame> listed_keys_;
    std::map<Frame, std::uint64_t> guesses_;
    std::shared_ptr<const FrameTimes> times_;
    bool seekable_ = true;
    bool complete_ = false;
    bool guesses_withdrawn_ = false;
};

}  // namespace clipjury
