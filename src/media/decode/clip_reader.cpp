#include "media/decode/clip_reader.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/names/disk_spelling.hpp"
#include "media/decode/writer.hpp"

namespace clipjury {
namespace {

// All in frames.
constexpr int worth_a_seek = 12;
constexpr int worth_more_threads = 32;
// Fields in packets of their own, or times in the order of decoding, show within the first few.
constexpr int counted_before_a_guess = 4;
constexpr int worth_keeping = 2000;

PacketTable table_of(const KeptIndex& kept) {
    PacketTable table;
    for (const CountedFrame& frame : kept.frames) table.rows.push_back({frame.stamp});
    return table;
}

}  // namespace

ClipReader::ClipReader(ClipFile file, const Path& index_folder) : file_(std::move(file)) {
    file_.path = as_on_disk(file_.path);
    if (!index_folder.empty()) index_file_.emplace(index_folder, file_);
    begin(index_file_ ? index_file_->read() : KeptIndex{});
    // A guess that followed a change of size would change the colours midway.
    if (file_.matrix) return;
    const Picture& first = reading_.first->picture;
    file_.matrix = guess_matrix(first.size());
    if (first.colour.matrix_guessed && file_.matrix != Matrix::bt601)
        matrix_writer_ = bt601_writer(file_.path);
    if (!matrix_writer_.empty()) file_.matrix = Matrix::bt601;
}

void ClipReader::begin(KeptIndex kept) {
    stop_confirming();
    open(reading_, 1);
    const CountedFrame first = CountedFrame::of(*reading_.first);
    if (!kept.frames.empty() && kept.frames.front() != first) kept = {};
    index_ = FrameIndex(kept.complete ? table_of(kept) : reading_.source->read_table(), first);
    for (std::size_t i = 1; i < kept.frames.size(); ++i) index_.count(kept.frames[i]);
    if (kept.complete) index_.reach_end();
    frames_kept_ = static_cast<int>(kept.frames.size());
    recalled_ = frames_kept_ > 0;
    damaged_ = reading_.source->damaged();
}

// The first picture is decoded even if a seek follows, because it may tell the decoder how to read
// the rest: its parameter sets, or the version of x264 whose mistakes must be repeated.
void ClipReader::open(Cursor& cursor, int threads) const {
    cursor = {};
    cursor.source = open_source(file_, threads);
    cursor.threads = threads;
    cursor.first = cursor.source->next({});
    if (!cursor.first) fail("no picture in the file can be decoded");
}

std::optional<NumberedPicture> ClipReader::advance(Frame target, Approach approach) {
    auto decoded = step(reading_, target, approach);
    if (!worth_confirming()) stop_confirming();
    return decoded;
}

void ClipReader::confirm(int threads) {
    step(confirming_, frontier(), {.threads = threads});
    if (!worth_confirming()) stop_confirming();
}

bool ClipReader::guesses(const Cursor& cursor, Frame target) const {
    if (!index_.lists(target) || frontier().value < counted_before_a_guess) return false;
    if (cursor.guessing && cursor.position <= target) return true;
    return target - frontier() >= worth_a_seek;
}

std::optional<NumberedPicture> ClipReader::step(Cursor& cursor, Frame target, Approach approach) {
    if (complete() && target >= frontier()) return std::nullopt;
    const bool guess = approach.may_guess && guesses(cursor, target);
    // Threads would hide a file's damage differently each time.
    const int threads =
        index_.seekable() && !damaged_ && !file_.on_all_cores ? approach.threads : 1;
    if (threads > cursor.threads && pass_is_long(cursor, target, approach.until, guess))
        cursor = {};
    if (!guess && target >= frontier()) {
        // New frames can be counted only on from the last that was.
        const bool there = cursor.position == frontier() && !cursor.guessing;
        target = there ? frontier() : frontier() - 1;
    }
    if (!move_towards(cursor, target, guess, threads)) {
        lose_trust(cursor);
        return std::nullopt;
    }
    cursor.farthest_target = std::max(cursor.farthest_target, target);
    std::optional<Time> needed;
    if (index_.seekable() && cursor.position < target) {
        needed = index_.start(target);
        cursor.straight = false;
    }
    auto decoded =
        cursor.first ? std::exchange(cursor.first, std::nullopt) : cursor.source->next(needed);

    const bool counting = !cursor.guessing && cursor.position == frontier();
    if (counting || cursor.straight) damaged_ = damaged_ || cursor.source->damaged();
    if (!counting && !decoded) {
        lose_trust(cursor);
        return std::nullopt;
    }
    const auto frame = counting ? count(cursor, decoded) : identify(cursor, *decoded, target);
    if (!frame) return std::nullopt;
    Colour& colour = decoded->picture.colour;
    if (colour.matrix_guessed) colour.matrix = *file_.matrix;
    return NumberedPicture{*frame, std::move(decoded->picture)};
}

// Long enough to pay for a new decoder, which loses what this one has done since the key frame.
bool ClipReader::pass_is_long(const Cursor& cursor, Frame target, Frame until, bool guess) const {
    const Frame entry = index_.entry_point(target, guess);
    const Frame from = cursor.position <= target ? std::max(cursor.position, entry) : entry;
    return std::max(target, until) - from >= std::max(worth_more_threads, 4 * (from - entry));
}

bool ClipReader::move_towards(Cursor& cursor, Frame target, bool guess, int threads) {
    const Frame entry = index_.entry_point(target, guess);
    const auto on_the_way = [&] {
        const bool knows_place =
            cursor.guessing ? guess
                            : cursor.straight || index_.seekable() || cursor.position == frontier();
        return cursor.source && knows_place && cursor.position <= target &&
               entry - cursor.position < (entry == target ? 2 : worth_a_seek);
    };
    if (!cursor.source || (entry == Frame{0} && !on_the_way())) open(cursor, threads);

    const bool seeks = !on_the_way();
    if (seeks) cursor.guessing = false;
    cursor.guessing |= guess && target >= frontier();
    if (!seeks) return true;
    cursor.first.reset();
    cursor.position = cursor.farthest_target = entry;
    cursor.straight = false;
    cursor.landing = true;
    return cursor.source->seek(index_.start(entry).value_or(Time{}));
}

std::optional<Frame> ClipReader::count(Cursor& cursor,
                                       const std::optional<SourcePicture>& decoded) {
    if (decoded) {
        index_.count(CountedFrame::of(*decoded));
    } else {
        index_.reach_end();
    }
    // A long clip takes minutes to count, which need not be lost if it is closed before then.
    const int unkept = frontier().value - frames_kept_;
    if (index_file_ && !damaged_ &&
        (complete() || unkept >= std::max(worth_keeping, frames_kept_ / 16))) {
        index_file_->write(index_.counted(), complete());
        frames_kept_ = frontier().value;
    }
    if (!decoded) return std::nullopt;
    return std::exchange(cursor.position, frontier());
}

// Nothing for a picture before `target`, which is not even hashed.
std::optional<Frame> ClipReader::identify(Cursor& cursor, const SourcePicture& decoded,
                                          Frame target) {
    std::optional<Frame> frame = cursor.position;
    bool fits = true;
    if (!cursor.straight) {
        // A seek may land early, and an open group has pictures that come before its key frame.
        const bool early = decoded.findable && decoded.stamp.start < index_.start(cursor.position);
        if (early && (cursor.landing || !cursor.guessing)) return std::nullopt;
        frame = decoded.findable && !early ? index_.frame_at(*decoded.stamp.start) : std::nullopt;
        // A seek that overshoots would do so again for ever.
        fits = frame && *frame <= cursor.farthest_target;
    }
    if (fits && cursor.guessing) {
        // No hash can vouch for a guess yet, so it must come from a clean start.
        fits = !cursor.source->damaged() &&
               (!cursor.landing || (decoded.key && frame == cursor.position));
    }
    // A decoder may hide damage differently each time, so only a sound file must repeat.
    if (fits && *frame >= target && !(cursor.straight && damaged_))
        fits = index_.accept(*frame, decoded.picture.hash());
    if (!fits) {
        lose_trust(cursor);
        return std::nullopt;
    }
    cursor.landing = false;
    cursor.position = *frame + 1;
    if (*frame < target) return std::nullopt;
    if (*frame < frontier() && *frame == cursor.farthest_target) cursor.guessing = false;
    return frame;
}

// The cursor did not find what the index says is there. Each time, a slower way is left.
void ClipReader::lose_trust(Cursor& cursor) {
    const Cursor lost = std::exchange(cursor, {});
    if (lost.guessing) {
        index_.distrust_table();
    } else if (!lost.straight) {
        index_.distrust_seeking();
    } else if (recalled_ && !index_file_->clip_changed()) {
        index_file_->remove();
        editions_ = edition() + 1;
        begin({});
    } else {
        fail("the file changed while it was open");
    }
}

std::optional<Picture> ClipReader::read(Frame frame, Approach approach,
                                        const ProgressCallback& progress) {
    while (!complete() || frame < frontier()) {
        progress({"Decoding the frames", std::min(position(), frame).index(), frame.index() + 1});
        auto decoded = advance(frame, approach);
        if (decoded && decoded->frame == frame) return std::move(decoded->picture);
    }
    return std::nullopt;
}

void ClipReader::finish(const ProgressCallback& progress) {
    while (!complete()) {
        progress({"Counting the frames", frontier().index(),
                  static_cast<std::size_t>(times()->frames())});
        advance(frontier());
    }
}

}  // namespace clipjury
