#include "media/decode/clip_reader.hpp"

#include <algorithm>
#include <utility>

#include "core/disk_spelling.hpp"
#include "core/error.hpp"
#include "media/decode/standard_rate.hpp"
#include "media/decode/writer.hpp"
#include "media/limits.hpp"

namespace clipjury {
namespace {

constexpr Time unstated_duration = std::chrono::milliseconds(100);  // As browsers show a GIF's.
constexpr int worth_a_seek = 12;                                    // Frames.

// A frame with no time, or with one that goes backwards, follows on from the frame before it.
FrameTimes times_from(const std::vector<FrameStamp>& stamps) {
    if (std::ssize(stamps) > max_clip_frames) {
        fail("the clip has more than the limit of {} frames", max_clip_frames);
    }
    FrameTimes times;
    std::optional<Time> origin;
    Time follows{};
    for (const FrameStamp& stamp : stamps) {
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
    return at_standard_rate(std::move(times), stamps.empty() ? Time{} : stamps.front().duration);
}

}  // namespace

ClipReader::ClipReader(ClipFile file) : file_(std::move(file)) {
    file_.path = as_on_disk(file_.path);
    source_ = open_source(file_);
    std::vector<FrameStamp> promised = source_->outline();
    times_ = std::make_shared<FrameTimes>(times_from(promised));
    first_ = source_->next({});
    if (!first_) fail("no picture in the file can be decoded");
    learn(*first_);
    damaged_ = source_->damaged();
    // A stream that was cut mid-group starts with packets that cannot be decoded.
    if (std::erase_if(promised,
                      [&](const FrameStamp& stamp) {
                          return first_->findable && stamp.start &&
                                 stamp.start < first_->stamp.start;
                      }) > 0 &&
        !promised.empty()) {
        times_ = std::make_shared<FrameTimes>(times_from(promised));
    }
    // A guess that followed a change of size would change the colours midway.
    if (file_.matrix) return;
    file_.matrix = guess_matrix(first_->picture.size());
    if (first_->picture.colour.matrix_guessed && file_.matrix != Matrix::bt601)
        matrix_writer_ = bt601_writer(file_.path);
    if (!matrix_writer_.empty()) file_.matrix = Matrix::bt601;
}

Frame ClipReader::entry_point(Frame frame) const {
    return seekable_ ? known_[std::min(frame, frontier() - 1).index()].key : Frame{0};
}

void ClipReader::close() {
    source_.reset();
    first_.reset();
    position_ = farthest_target_ = {};
}

void ClipReader::restart() {
    close();
    source_ = open_source(file_);
    straight_ = true;
}

void ClipReader::distrust_seeking() {
    seekable_ = false;
    restart();
}

void ClipReader::move_towards(Frame target) {
    if (!source_) restart();
    const Frame entry = entry_point(target);
    if (position_ <= target && entry - position_ < worth_a_seek) return;
    first_.reset();
    if (entry == Frame{0}) {
        restart();
    } else if (source_->seek(*known_[entry.index()].stamp.start)) {
        position_ = farthest_target_ = entry;
        straight_ = false;
    } else {
        distrust_seeking();
    }
}

std::optional<NumberedPicture> ClipReader::advance(Frame target) {
    if (complete_ && target >= frontier()) return std::nullopt;
    move_towards(target);
    // New frames can be numbered only by counting on from the last known one.
    target = std::min(target, std::max(frontier() - 1, position_));
    farthest_target_ = std::max(farthest_target_, target);
    std::optional<Time> needed;
    if (seekable_ && position_ < target) {
        needed = known_[target.index()].stamp.start;
        straight_ = false;
    }
    auto decoded = first_ ? std::exchange(first_, std::nullopt) : source_->next(needed);
    if (position_ == frontier()) damaged_ = damaged_ || source_->damaged();

    if (!decoded && position_ == frontier()) {
        complete_ = true;
        publish_times();
    } else if (!decoded && straight_) {
        fail("the file changed while it was open");
    } else if (!decoded) {
        distrust_seeking();
    } else if (const auto frame = position_ == frontier() ? learn(*decoded) : identify(*decoded)) {
        position_ = *frame + 1;
        Colour& colour = decoded->picture.colour;
        if (colour.matrix_guessed) colour.matrix = *file_.matrix;
        return NumberedPicture{*frame, std::move(decoded->picture)};
    }
    return std::nullopt;
}

std::optional<Frame> ClipReader::identify(const SourcePicture& decoded) {
    if (straight_) {
        // A decoder may hide damage differently each time, so only a sound file must repeat.
        if (!damaged_ && decoded.picture.hash() != known_[position_.index()].hash) {
            fail("the file changed while it was open");
        }
        return position_;
    }
    const auto start_of = [](const Known& known) { return known.stamp.start; };
    if (decoded.findable && decoded.stamp.start < start_of(known_[position_.index()])) {
        return std::nullopt;
    }
    const auto found = std::ranges::lower_bound(known_, decoded.stamp.start, {}, start_of);
    const Frame frame{static_cast<int>(found - known_.begin())};
    // A seek that overshoots would do so again for ever.
    if (decoded.findable && found != known_.end() && frame <= farthest_target_ &&
        start_of(*found) == decoded.stamp.start && found->hash == decoded.picture.hash()) {
        return frame;
    }
    distrust_seeking();
    return std::nullopt;
}

Frame ClipReader::learn(const SourcePicture& decoded) {
    const Frame frame = frontier();
    const bool first = known_.empty();
    seekable_ =
        seekable_ && decoded.findable && (first || decoded.stamp.start > known_.back().stamp.start);
    known_.push_back(
        {decoded.stamp, decoded.picture.hash(), first || decoded.key ? frame : known_.back().key});
    if (frontier().value > times_->frames()) publish_times();
    return frame;
}

void ClipReader::publish_times() {
    std::vector<FrameStamp> stamps(known_.size());
    std::ranges::transform(known_, stamps.begin(), &Known::stamp);
    FrameTimes times = times_from(stamps);
    if (times != *times_) times_ = std::make_shared<FrameTimes>(std::move(times));
}

std::optional<Picture> ClipReader::read(Frame frame) {
    while (!complete_ || frame < frontier()) {
        auto decoded = advance(frame);
        if (decoded && decoded->frame == frame) return std::move(decoded->picture);
    }
    return std::nullopt;
}

void ClipReader::finish() {
    while (!complete_) advance(frontier());
}

}  // namespace clipjury
