// Plays one sound, and says what is being heard. One thread at a time.
//
// The picture must go on whatever the device does. While that is unplugged or stuck, heard() gives
// nothing, and the owner keeps its own time. A device that is unplugged, or is no longer the
// default, is replaced by the system's output as soon as there is one, without making the owner
// wait.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "media/decode/sound.hpp"

namespace clipjury {

struct Cue {
    std::shared_ptr<const Sound> sound;
    float gain = 1;
    Time offset{};  // Where the sound's start lies on the shared clock.
    Time loop_start{};
    Time loop_end{};
    double speed = 1;

    bool operator==(const Cue&) const = default;
};

class Speaker {
public:
    // The system's output, or null if there is none.
    static std::unique_ptr<Speaker> open();
    // For tests: an output that plays only into render(), so that it can be measured.
    static std::unique_ptr<Speaker> open_loopback(int channels = 2);

    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    // Loops from `from` until stopped. Call feed() at least every 100 ms meanwhile.
    void play(const Cue& cue, Time from);
    // The sound that lies under one step, faded at its ends so that the cut itself does not click.
    void burst(const Cue& cue, Time from, Time to);
    void stop();
    void feed();

    // False from when the device is unplugged until another has been opened.
    [[nodiscard]] bool connected() const;
    [[nodiscard]] const std::optional<Cue>& playing() const;
    // The time on the shared clock that is reaching the ear now, output latency allowed for.
    [[nodiscard]] std::optional<Time> heard() const;

    void render(std::span<std::int16_t> samples);

private:
    struct State;
    explicit Speaker(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

// How far to move a picture clock at `shown` towards the sound's. A device reports its position in
// steps of some milliseconds, so a small gap is closed gently, and a large one at once.
Time clock_correction(Time shown, Time heard, Time loop_length);

}  // namespace clipjury
