// Numbers a clip's pictures, and finds any of them again. One thread at a time.
//
// Frame N is the Nth picture of a straight decode, never a time multiplied by a rate:
//  1. The container's packet table gives the times, so that a clip opens at once.
//  2. Each picture is counted when the straight decode reaches it, and its hash is kept. Only then
//     is its number sure.
//  3. To go back, the reader seeks to a key frame, names what comes out by its time, and checks
//     the hash. A file that fails this check is read from its start ever after.
//  4. A caller may let it guess: go beyond the count in the same way, by the table, if the file's
//     kind allows. confirm() carries the count on, and holds each guess to it by time and hash.
//  5. A file that contradicts its table is not guessed in again, and its guesses are withdrawn.
//  6. When the count reaches the end, its own times replace the table's.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "core/progress.hpp"
#include "media/decode/frame_index.hpp"
#include "media/decode/index_file.hpp"
#include "media/decode/source.hpp"

namespace clipjury {

struct NumberedPicture {
    Frame frame;
    Picture picture;
};

// How a far frame may be reached.
struct Approach {
    bool may_guess = false;
    int threads = 1;  // For a long pass. The decoder keeps them afterwards.
    Frame until;      // How far the caller means to read on, if that is beyond the target.
};

class ClipReader {
public:
    // Throws Error with the cause, and without the file's name, if no picture can be decoded.
    // The count is kept in `index_folder`, and taken up from there, unless that is empty.
    explicit ClipReader(ClipFile file, const Path& index_folder = {});

    // Decodes one picture on the way to `target`, so that the caller can change its mind between
    // any two. Gives nothing at the end of the clip, or for a picture that is only run-up.
    std::optional<NumberedPicture> advance(Frame target, Approach approach = {});
    // Nothing if the clip has no such frame.
    std::optional<Picture> read(Frame frame, Approach approach = {},
                                const ProgressCallback& progress = ignore_progress);
    // Counts to the end, which makes times() exact.
    void finish(const ProgressCallback& progress = ignore_progress);

    // Takes the count on by one picture, with a second decoder, so that position() stays.
    void confirm(int threads = 1);
    // Counting on would make jumps sure, or quick.
    [[nodiscard]] bool worth_confirming() const { return !complete() && index_.seekable(); }
    // The numbers before this one are sure.
    [[nodiscard]] Frame frontier() const { return index_.frontier(); }
    // It goes up when pictures that were given out may have had the wrong numbers.
    [[nodiscard]] int edition() const { return editions_ + (index_.guesses_withdrawn() ? 1 : 0); }

    // Each frees one decoder's memory. It is opened again when it is next needed.
    void close() { reading_ = {}; }
    void stop_confirming() { confirming_ = {}; }
    [[nodiscard]] bool is_open() const { return reading_.source != nullptr; }
    [[nodiscard]] bool is_confirming() const { return confirming_.source != nullptr; }

    // From the first frame at 0. A new object whenever the table proves wrong.
    [[nodiscard]] const std::shared_ptr<const FrameTimes>& times() const { return index_.times(); }
    [[nodiscard]] bool complete() const { return index_.complete(); }
    [[nodiscard]] bool damaged() const { return damaged_; }
    // The writer whose habit took the place of the players' guess at the matrix. Else empty.
    [[nodiscard]] std::string_view matrix_writer() const { return matrix_writer_; }
    // When the first picture is shown on the file's own clock, which its sound shares.
    [[nodiscard]] Time origin() const { return index_.start({0}).value_or(Time{}); }
    // The frame that comes next without going back.
    [[nodiscard]] Frame position() const { return reading_.position; }
    // Where decoding would have to start to reach `frame`.
    [[nodiscard]] Frame entry_point(Frame frame, bool may_guess = false) const {
        return index_.entry_point(frame, may_guess);
    }

private:
    // A decoder, and where it is.
    struct Cursor {
        std::unique_ptr<Source> source;
        int threads = 1;
        std::optional<SourcePicture> first;  // Decoded on opening, and not yet handed out.
        Frame position;
        Frame farthest_target;  // Since the last seek. The decoder may leave out frames before it.
        bool straight = true;   // Every picture since the start of the file has come out, in order.
        bool landing = false;   // The key frame of the last seek has not come out yet.
        bool guessing = false;  // Its position rests on the table, so it cannot count.
    };

    void begin(KeptIndex kept);
    void open(Cursor& cursor, int threads) const;
    std::optional<NumberedPicture> step(Cursor& cursor, Frame target, Approach approach);
    [[nodiscard]] bool guesses(const Cursor& cursor, Frame target) const;
    [[nodiscard]] bool pass_is_long(const Cursor& cursor, Frame target, Frame until,
                                    bool guess) const;
    // False if it could not.
    bool move_towards(Cursor& cursor, Frame target, bool guess, int threads);
    std::optional<Frame> count(Cursor& cursor, const std::optional<SourcePicture>& decoded);
    std::optional<Frame> identify(Cursor& cursor, const SourcePicture& decoded, Frame target);
    void lose_trust(Cursor& cursor);

    ClipFile file_;
    FrameIndex index_;
    std::optional<IndexFile> index_file_;
    Cursor reading_;
    Cursor confirming_;
    std::string_view matrix_writer_;
    int frames_kept_ = 0;    // In the index file.
    bool recalled_ = false;  // Part of the count came from the index file.
    int editions_ = 0;       // Of earlier indexes.
    bool damaged_ = false;
};

}  // namespace clipjury
