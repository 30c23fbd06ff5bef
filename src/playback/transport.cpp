#include "playback/transport.hpp"

#include <algorithm>
#include <utility>

namespace clipjury {
namespace {

constexpr double slowest = 0.125;
constexpr double fastest = 8;

Time scaled(Time time, double factor) { return from_seconds(to_seconds(time) * factor); }

}  // namespace

Transport::Transport(std::shared_ptr<const Stops> stops)
    : stops_(std::move(stops)), position_(stops_->position(Stop{0})) {}

void Transport::replace_stops(std::shared_ptr<const Stops> stops) {
    // A stop's position is the very end of its frames, which a corrected time could pass.
    const Time start = stops_->start(stop());
    const Time middle = start + (position_ - start) / 2;
    stops_ = std::move(stops);
    if (motion_ != Motion::playing) position_ = stops_->position(stops_->at(middle));
}

bool Transport::ended(std::size_t clip) const {
    return position_ >= stops_->clips()[clip].end() + rounding_slack;
}

void Transport::go_to(Stop stop) {
    const Time target = stops_->position(std::clamp(stop, Stop{0}, stops_->last()));
    backwards_ = false;
    position_ = target;
    motion_ = Motion::paused;
    if (std::exchange(shuttling_, false)) speed_ = 1;
}

void Transport::step(int stops) {
    go_to(stop() + stops);
    backwards_ = stops < 0;
}

void Transport::pause() { go_to(stop()); }

void Transport::play(bool backwards) {
    if (motion_ != Motion::playing) position_ = stops_->start(stop());
    if (position_ < loop_start() || position_ >= loop_end()) position_ = loop_start();
    motion_ = Motion::playing;
    backwards_ = backwards;
}

void Transport::toggle_play() {
    if (motion_ == Motion::paused) {
        play(false);
    } else {
        pause();
    }
}

void Transport::shuttle(bool backwards) {
    const bool again = motion_ == Motion::playing && backwards_ == backwards;
    speed_ = again ? std::min(speed_ * 2, fastest) : 1;
    shuttling_ = true;
    play(backwards);
}

void Transport::change_speed(bool faster) {
    speed_ = std::clamp(faster ? speed_ * 2 : speed_ / 2, slowest, fastest);
    shuttling_ = false;
}

void Transport::toggle_inspect() {
    const Motion before = motion_;
    // From playback it starts at the top, since the point is to see every frame.
    const bool resume = before == Motion::paused && stop() >= loop_first() && stop() < loop_last();
    go_to(resume || before == Motion::inspecting ? stop() : loop_first());
    if (before != Motion::inspecting) motion_ = Motion::inspecting;
    dwelt_ = {};
}

void Transport::toggle_loop_in() {
    const bool clears = loop_in_ && loop_first() == stop();
    loop_in_ = clears ? std::nullopt : std::optional(stops_->position(stop()));
    if (loop_out_ < loop_in_) loop_out_.reset();
}

void Transport::toggle_loop_out() {
    const bool clears = loop_out_ && loop_last() == stop();
    loop_out_ = clears ? std::nullopt : std::optional(stops_->position(stop()));
    if (loop_out_ && loop_out_ < loop_in_) loop_in_.reset();
}

Stop Transport::loop_first() const { return stops_->at(loop_in_.value_or(Time{})); }

Stop Transport::loop_last() const { return stops_->at(loop_out_.value_or(stops_->end())); }

Time Transport::loop_end() const {
    return loop_out_ ? stops_->position(loop_last()) + Time{1} : stops_->end();
}

void Transport::advance(Time elapsed) {
    if (motion_ == Motion::playing) {
        const Time length = loop_end() - loop_start();
        const Time moved =
            position_ - loop_start() + scaled(elapsed, backwards_ ? -speed_ : speed_);
        position_ = loop_start() + (moved % length + length) % length;
    } else if (motion_ == Motion::inspecting) {
        dwelt_ += elapsed;
        if (dwelt_ < inspect_interval) return;
        dwelt_ = std::min(dwelt_ - inspect_interval, inspect_interval / 4);
        if (stop() >= loop_last()) {
            motion_ = Motion::paused;
        } else {
            position_ = stops_->position(stop() + 1);
        }
    }
}

std::optional<Time> Transport::until_next_change() const {
    if (motion_ == Motion::paused) return std::nullopt;
    if (motion_ == Motion::inspecting) return inspect_interval - dwelt_;
    const Time gap = std::chrono::abs(stops_->next_change(position_, backwards_) - position_);
    return scaled(gap + rounding_slack, 1 / speed_);
}

}  // namespace clipjury
