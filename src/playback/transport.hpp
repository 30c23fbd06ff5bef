// Where the playhead is and how it moves. It has no clock: its owner says how much time passed.
// It is a value, so the owner can try a move on a copy and keep it only if the frames are ready.
#pragma once

#include <memory>
#include <optional>

#include "playback/stops.hpp"

namespace clipjury {

enum class Motion { paused, playing, inspecting };

class Transport {
public:
    static constexpr Time inspect_interval = std::chrono::milliseconds(125);

    explicit Transport(std::shared_ptr<const Stops> stops);
    // The playhead keeps its time.
    void replace_stops(std::shared_ptr<const Stops> stops);

    [[nodiscard]] const Stops& stops() const { return *stops_; }
    [[nodiscard]] Motion motion() const { return motion_; }
    [[nodiscard]] Time position() const { return position_; }
    [[nodiscard]] Stop stop() const { return stops_->at(position_); }
    [[nodiscard]] Frame frame(std::size_t clip) const {
        return stops_->clips()[clip].at(position_);
    }
    [[nodiscard]] bool ended(std::size_t clip) const;
    [[nodiscard]] bool backwards() const { return backwards_; }
    [[nodiscard]] double speed() const { return speed_; }

    // These pause.
    void go_to(Stop stop);
    void step(int stops);
    void pause();

    void toggle_play();
    // J and L: starts playing that way, or doubles the speed if it already is.
    void shuttle(bool backwards);
    // Halves or doubles it.
    void change_speed(bool faster);
    // Steps by itself to the end of the loop range, and never skips a stop however late it is.
    void toggle_inspect();

    // At the playhead. Pressed again on the same stop, each clears its end.
    void toggle_loop_in();
    void toggle_loop_out();
    [[nodiscard]] bool has_loop_range() const { return loop_in_ || loop_out_; }
    [[nodiscard]] Stop loop_first() const;
    [[nodiscard]] Stop loop_last() const;
    [[nodiscard]] Time loop_start() const { return stops_->start(loop_first()); }
    [[nodiscard]] Time loop_end() const;

    void advance(Time elapsed);
    // For when the sound is the clock.
    void follow(Time position) { position_ = position; }
    // Real time until the picture should next change; nothing while paused.
    [[nodiscard]] std::optional<Time> until_next_change() const;

private:
    void play(bool backwards);

    std::shared_ptr<const Stops> stops_;
    Motion motion_ = Motion::paused;
    Time position_;
    Time dwelt_{};  // On this stop, while inspecting.
    double speed_ = 1;
    bool backwards_ = false;
    bool shuttling_ = false;
    std::optional<Time> loop_in_;
    std::optional<Time> loop_out_;
};

}  // namespace clipjury
