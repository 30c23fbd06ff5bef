#include "comparison/frame_names.hpp"

#include <algorithm>
#include <charconv>

#include "core/error.hpp"
#include "core/geometry.hpp"
#include "core/image_sequence.hpp"
#include "core/text.hpp"
#include "playback/stops.hpp"
#include "reel/timing.hpp"

namespace clipjury {

ClipNumbering ClipNumbering::of(const Path& clip) {
    if (!is_sequence(clip)) return {.timecode = start_timecode(clip)};
    constexpr std::string_view digits = "0123456789";
    ClipNumbering numbering;
    for (const Path& image : numbered_images(clip)) {
        const std::string stem = image.stem().string();
        const std::size_t first = stem.find_last_not_of(digits, stem.find_last_of(digits)) + 1;
        std::int64_t number = 0;
        if (std::from_chars(stem.data() + first, stem.data() + stem.size(), number).ec !=
            std::errc{})
            return {};
        numbering.numbers.push_back(number);
    }
    return numbering;
}

FrameNames::FrameNames(ClipNumbering numbering, std::shared_ptr<const FrameTimes> times)
    : numbers_(std::move(numbering.numbers)),
      times_(std::move(times)),
      frame_length_(reel::frame_length_for(*times_)) {
    rate_.frames_a_second = nearest(1 / to_seconds(frame_length_));
    rate_.drop_frame = numbering.timecode.contains(';') && rate_.frames_a_second % 30 == 0;
    // A sequence's number is its count from midnight, as in a grading suite.
    const std::int64_t day = std::int64_t{86'400} * rate_.frames_a_second;
    first_count_ = numbers_.empty() ? rate_.count(numbering.timecode).value_or(0)
                                    : static_cast<int>(numbers_.front() % day);
}

std::int64_t FrameNames::number(Frame frame) const {
    if (numbers_.empty()) return frame.value;
    const std::size_t known = std::min(frame.index(), numbers_.size() - 1);
    return numbers_[known] + static_cast<std::int64_t>(frame.index() - known);
}

Time FrameNames::start(Frame frame) const {
    const Frame known = std::min(frame, Frame{times_->frames() - 1});
    return times_->start(known) + frame_length_ * (frame - known);
}

std::string FrameNames::timecode(Frame frame) const {
    return rate_.label(first_count_ +
                       static_cast<int>((start(frame) + frame_length_ / 2) / frame_length_));
}

Frame FrameNames::find(std::string_view typed) const {
    typed = trim(typed);
    const Frame last{times_->frames() - 1};
    if (typed.contains(':')) {
        const std::optional<int> count = rate_.count(typed);
        const Time time = frame_length_ * (count.value_or(-1) - first_count_) + frame_length_ / 2;
        if (time < Time{} || time >= times_->end())
            fail("This clip runs from {} to {}.", timecode({}), timecode(last));
        return times_->at(time);
    }
    if (typed.ends_with('s')) {
        const double seconds = parse_number(trim(typed.substr(0, typed.size() - 1))).value_or(-1);
        if (seconds < 0 || seconds > to_seconds(times_->end()))
            fail("This clip runs from 0s to {:.3f}s.", to_seconds(times_->end()));
        return times_->at(from_seconds(seconds) + rounding_slack);
    }
    const std::optional<double> wanted = parse_number(typed);
    for (Frame frame; wanted && frame <= last; ++frame) {
        if (static_cast<double>(number(frame)) == *wanted) return frame;
    }
    fail("This clip has no such frame. Its frames run from {} to {}.", number({}), number(last));
}

}  // namespace clipjury
