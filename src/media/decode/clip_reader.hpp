// Numbers a clip's pictures, and finds any of them again. One thread at a time.
//
// Frame N is the Nth picture of a straight decode, never a time multiplied by a rate:
//  1. The container's packets give a first guess at the times, so that a clip opens at once.
//  2. Each picture is numbered when it is first decoded, in order, and its hash is kept.
//  3. To go back, the reader seeks to a key frame, names what comes out by its time, and checks
//     the hash. A file that fails this check is read from its start ever after.
//  4. When the decode reaches the end, its own times replace the guess.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "media/decode/source.hpp"

namespace clipjury {

struct NumberedPicture {
    Frame frame;
    Picture picture;
};

class ClipReader {
public:
    // Throws Error with the cause, and without the file's name, if no picture can be decoded.
    explicit ClipReader(ClipFile file);

    // Decodes one picture on the way to `target`, so that the caller can change its mind between
    // any two. Gives nothing at the end of the clip, or for a picture that is only run-up.
    std::optional<NumberedPicture> advance(Frame target);
    // Nothing if the clip has no such frame.
    std::optional<Picture> read(Frame frame);
    // Decodes to the end, which makes times() exact.
    void finish();

    // Frees the decoder's memory. The next advance() opens it again.
    void close();
    [[nodiscard]] bool is_open() const { return source_ != nullptr; }

    // From the first frame at 0. A new object whenever the guess proves wrong.
    [[nodiscard]] const std::shared_ptr<const FrameTimes>& times() const { return times_; }
    [[nodiscard]] bool complete() const { return complete_; }
    [[nodiscard]] bool damaged() const { return damaged_; }
    // The writer whose habit took the place of the players' guess at the matrix. Else empty.
    [[nodiscard]] std::string_view matrix_writer() const { return matrix_writer_; }
    // When the first picture is shown on the file's own clock, which its sound shares.
    [[nodiscard]] Time origin() const { return known_.front().stamp.start.value_or(Time{}); }
    // The frame that comes next without going back.
    [[nodiscard]] Frame position() const { return position_; }
    // Where decoding would have to start to reach `frame`.
    [[nodiscard]] Frame entry_point(Frame frame) const;

private:
    struct Known {
        FrameStamp stamp;
        std::uint64_t hash = 0;
        Frame key;  // The last key frame at or before this one.
    };

    [[nodiscard]] Frame frontier() const { return {static_cast<int>(known_.size())}; }
    void restart();
    void move_towards(Frame target);
    void distrust_seeking();
    std::optional<Frame> identify(const SourcePicture& decoded);
    Frame learn(const SourcePicture& decoded);
    void publish_times();

    ClipFile file_;
    std::unique_ptr<Source> source_;
    std::optional<SourcePicture> first_;  // Decoded by the constructor, and not yet handed out.
    std::vector<Known> known_;
    std::shared_ptr<const FrameTimes> times_;
    std::string_view matrix_writer_;
    Frame position_;
    Frame farthest_target_;  // Since the last seek. The decoder may leave out frames before it.
    bool straight_ = true;   // Every picture since the start of the file has come out, in order.
    bool seekable_ = true;
    bool complete_ = false;
    bool damaged_ = false;
};

}  // namespace clipjury
