#include "audio/speaker.hpp"

#include <algorithm>
#include <future>
#include <vector>

#include "platform/sound_device.hpp"

namespace clipjury {
namespace {

using platform::SoundDevice;

constexpr Samples block_length{sound_rate / 10};  // A full queue is 200 ms at the greatest speed.
constexpr std::int64_t fade_samples = 24;
constexpr std::chrono::milliseconds stuck_after{300};
constexpr std::chrono::seconds reopen_every{1};

using WallClock = std::chrono::steady_clock;

Samples to_samples(Time time) { return std::chrono::round<Samples>(time); }

void append_sample(const Cue& cue, Samples at, float fade, std::vector<std::int16_t>& out) {
    const std::int64_t index = 2 * (at - to_samples(cue.offset)).count();
    const bool within = index >= 0 && index < std::ssize(cue.sound->stereo);
    for (const int channel : {0, 1}) {
        const float sample = within ? static_cast<float>(cue.sound->stereo[index + channel]) : 0;
        out.push_back(
            static_cast<std::int16_t>(std::clamp(sample * cue.gain * fade, -32768.F, 32767.F)));
    }
}

}  // namespace

struct Speaker::State {
    std::unique_ptr<SoundDevice> device;  // Null while it is being replaced.
    std::future<std::unique_ptr<SoundDevice>> replacement;
    WallClock::time_point next_attempt;

    std::optional<Cue> cue;
    Samples from{};
    Samples queued{};    // Since play().
    Samples finished{};  // Of those, how many are in blocks that have been played and taken back.
    Samples mixed{};     // How many the device had taken when that last changed.
    WallClock::time_point mixed_at;
    bool stuck = false;

    static std::unique_ptr<Speaker> start(std::unique_ptr<SoundDevice> opened) {
        auto state = std::make_unique<State>();
        state->attach(std::move(opened));
        return state->device ? std::unique_ptr<Speaker>(new Speaker(std::move(state))) : nullptr;
    }

    void attach(std::unique_ptr<SoundDevice> opened) {
        if (opened && opened->attach()) device = std::move(opened);
    }

    std::unique_ptr<SoundDevice> detach() {
        if (!device) return nullptr;
        cue.reset();
        device->detach();
        return std::move(device);
    }

    // Whether there is a device to play on. If not, it sees that one is being looked for.
    bool keep_connected() {
        if (replacement.valid()) {
            if (replacement.wait_for(WallClock::duration()) != std::future_status::ready)
                return false;
            attach(replacement.get());
        }
        if (device && device->connected()) return true;
        cue.reset();
        if (WallClock::now() < next_attempt) return false;
        next_attempt = WallClock::now() + reopen_every;
        replacement = std::async(std::launch::async, [lost = detach()]() mutable {
            lost.reset();
            return platform::open_sound_device(sound_rate);
        });
        return false;
    }

    [[nodiscard]] Samples looped(Samples played) const {
        const Samples start = to_samples(cue->loop_start);
        const Samples length = std::max(to_samples(cue->loop_end) - start, Samples{1});
        return start + ((from - start + played) % length + length) % length;
    }

    void enqueue_next_block() {
        std::vector<std::int16_t> stereo;
        for (const Samples end = queued + block_length; queued < end; ++queued) {
            append_sample(*cue, looped(queued), 1, stereo);
        }
        device->enqueue(stereo);
    }
};

std::unique_ptr<Speaker> Speaker::open() {
    return State::start(platform::open_sound_device(sound_rate));
}

std::unique_ptr<Speaker> Speaker::open_loopback(int channels) {
    return State::start(platform::open_loopback_device(sound_rate, channels));
}

Speaker::Speaker(std::unique_ptr<State> state) : state_(std::move(state)) {}

Speaker::~Speaker() { state_->detach(); }

void Speaker::stop() {
    state_->cue.reset();
    if (state_->device) state_->device->stop();
}

void Speaker::play(const Cue& cue, Time from) {
    if (!state_->keep_connected()) return;
    stop();
    state_->cue = cue;
    state_->from = to_samples(from);
    state_->queued = state_->finished = state_->mixed = {};
    state_->mixed_at = WallClock::now();
    state_->stuck = false;
    for (std::size_t i = 0; i < platform::most_queued_blocks; ++i) state_->enqueue_next_block();
    state_->device->play(cue.speed);
}

void Speaker::burst(const Cue& cue, Time from, Time to) {
    if (!state_->keep_connected()) return;
    stop();
    // The fades lie outside the frame, so that a click on its very first sample is still heard.
    const Samples first = to_samples(from) - Samples{fade_samples};
    const Samples last = to_samples(std::min(to, from + std::chrono::milliseconds(250)));
    std::vector<std::int16_t> stereo;
    for (Samples at = first; at < last; ++at) {
        const std::int64_t from_edge =
            std::min({(at - first).count(), (last - at).count(), fade_samples});
        append_sample(cue, at, static_cast<float>(from_edge) / fade_samples, stereo);
    }
    state_->device->enqueue(stereo);
    state_->device->play(1);
}

void Speaker::feed() {
    if (!state_->keep_connected() || !state_->cue) return;
    // It ran dry. The owner sees that nothing is playing, and starts it again at the picture.
    if (!state_->device->playing()) return stop();
    const Samples mixed =
        state_->finished + to_samples(from_seconds(state_->device->position().offset));
    if (mixed == state_->mixed) {
        state_->stuck = WallClock::now() - state_->mixed_at > stuck_after;
        return;
    }
    // The picture has gone on without it, so here too it starts again at the picture.
    if (state_->stuck) return stop();
    state_->mixed = mixed;
    state_->mixed_at = WallClock::now();
    for (int played = state_->device->take_back_played(); played > 0; --played) {
        state_->finished += block_length;
        state_->enqueue_next_block();
    }
}

bool Speaker::connected() const { return state_->device && state_->device->connected(); }

const std::optional<Cue>& Speaker::playing() const { return state_->cue; }

std::optional<Time> Speaker::heard() const {
    if (!state_->cue || state_->stuck || !connected() || !state_->device->playing()) {
        return std::nullopt;
    }
    const auto [offset, latency] = state_->device->position();
    const Samples played =
        state_->finished + to_samples(from_seconds(offset - latency * state_->cue->speed));
    return state_->looped(std::max(played, Samples{}));
}

void Speaker::render(std::span<std::int16_t> samples) { state_->device->render(samples); }

Time clock_correction(Time shown, Time heard, Time loop_length) {
    Time gap = heard - shown;
    if (gap > loop_length / 2) gap -= loop_length;
    if (gap < -loop_length / 2) gap += loop_length;
    return std::chrono::abs(gap) > std::chrono::milliseconds(30) ? gap : gap / 8;
}

}  // namespace clipjury
