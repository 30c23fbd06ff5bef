// An output that plays a queue of blocks of 16-bit stereo. Opening and closing one may take long,
// and may be done on any thread. The rest is for one thread, between attach() and detach().
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace clipjury::platform {

constexpr std::size_t most_queued_blocks = 16;

class SoundDevice {
public:
    // Both are in seconds: into the oldest block that has not been taken back, and from there to
    // the ear.
    struct Position {
        double offset = 0;
        double latency = 0;
    };

    virtual ~SoundDevice() = default;

    // False if it cannot be used.
    virtual bool attach() = 0;
    virtual void detach() = 0;
    // False once it is unplugged, or is known to be the system's default no longer.
    [[nodiscard]] virtual bool connected() const = 0;

    virtual void enqueue(std::span<const std::int16_t> stereo) = 0;
    // Another speed changes the pitch too.
    virtual void play(double speed) = 0;
    // Empties the queue as well.
    virtual void stop() = 0;
    // False once the queue has run dry.
    [[nodiscard]] virtual bool playing() const = 0;
    // Removes the blocks that have been played, and says how many they were.
    virtual int take_back_played() = 0;
    [[nodiscard]] virtual Position position() const = 0;

    // What a loopback device plays next.
    virtual void render(std::span<std::int16_t> samples) = 0;
};

// Both take blocks of `rate` samples a second, and are null if there is no such device.
std::unique_ptr<SoundDevice> open_sound_device(int rate);
// An output that plays only into render().
std::unique_ptr<SoundDevice> open_loopback_device(int rate, int channels);

}  // namespace clipjury::platform
