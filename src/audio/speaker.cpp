#include "audio/speaker.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <algorithm>
#include <array>
#include <future>
#include <vector>

#include "platform/sound_system.hpp"

namespace clipjury {
namespace {

constexpr Samples block_length{sound_rate / 10};
constexpr std::size_t blocks_queued = 16;  // 200 ms at the greatest speed.
constexpr std::int64_t fade_samples = 24;
constexpr std::chrono::milliseconds stuck_after{300};
constexpr std::chrono::seconds reopen_every{1};

using WallClock = std::chrono::steady_clock;

// Opening and closing one may take long, and may be done on any thread.
struct SoundDevice {
    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> handle{nullptr, &alcCloseDevice};
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context{nullptr, &alcDestroyContext};

    [[nodiscard]] bool connected() const {
        ALCint answer = ALC_FALSE;
        alcGetIntegerv(handle.get(), ALC_CONNECTED, 1, &answer);
        return answer != ALC_FALSE;
    }
};

// Null if it cannot be used.
std::unique_ptr<SoundDevice> set_up_device(ALCdevice* handle, std::vector<ALCint> attributes) {
    if (handle == nullptr) return nullptr;
    auto device = std::make_unique<SoundDevice>();
    device->handle.reset(handle);
    // With HRTF, headphones would hear the two channels from a virtual room. Direct channels avoid
    // that too, but they are dropped on a device that has no left and right.
    attributes.insert(attributes.end(), {ALC_HRTF_SOFT, ALC_FALSE, 0});
    device->context.reset(alcCreateContext(handle, attributes.data()));
    return device->context ? std::move(device) : nullptr;
}

std::unique_ptr<SoundDevice> open_system_device() {
    platform::silence_sound_system();
    return set_up_device(alcOpenDevice(nullptr), {});
}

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
    int channels = 2;  // Of a loopback device.
    ALuint source = 0;
    std::array<ALuint, blocks_queued> buffers{};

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
        if (!opened || alcMakeContextCurrent(opened->context.get()) == ALC_FALSE) return;
        device = std::move(opened);
        alGenSources(1, &source);
        alGenBuffers(blocks_queued, buffers.data());
    }

    std::unique_ptr<SoundDevice> detach() {
        if (!device) return nullptr;
        cue.reset();
        alDeleteSources(1, &source);
        alDeleteBuffers(blocks_queued, buffers.data());
        alcMakeContextCurrent(nullptr);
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
            return open_system_device();
        });
        return false;
    }

    [[nodiscard]] Samples looped(Samples played) const {
        const Samples start = to_samples(cue->loop_start);
        const Samples length = std::max(to_samples(cue->loop_end) - start, Samples{1});
        return start + ((from - start + played) % length + length) % length;
    }

    void enqueue(ALuint buffer, const std::vector<std::int16_t>& stereo) const {
        alBufferData(buffer, AL_FORMAT_STEREO16, stereo.data(),
                     static_cast<ALsizei>(stereo.size() * sizeof(std::int16_t)), sound_rate);
        alSourceQueueBuffers(source, 1, &buffer);
    }

    void enqueue_next_block(ALuint buffer) {
        std::vector<std::int16_t> stereo;
        for (const Samples end = queued + block_length; queued < end; ++queued) {
            append_sample(*cue, looped(queued), 1, stereo);
        }
        enqueue(buffer, stereo);
    }

    [[nodiscard]] ALint read(ALenum what) const {
        ALint value = 0;
        alGetSourcei(source, what, &value);
        return value;
    }
};

std::unique_ptr<Speaker> Speaker::open() { return State::start(open_system_device()); }

std::unique_ptr<Speaker> Speaker::open_loopback(int channels) {
    auto speaker = State::start(
        set_up_device(alcLoopbackOpenDeviceSOFT(nullptr),
                      {ALC_FORMAT_CHANNELS_SOFT, channels == 1 ? ALC_MONO_SOFT : ALC_STEREO_SOFT,
                       ALC_FORMAT_TYPE_SOFT, ALC_SHORT_SOFT, ALC_FREQUENCY, sound_rate}));
    if (speaker) speaker->state_->channels = channels;
    return speaker;
}

Speaker::Speaker(std::unique_ptr<State> state) : state_(std::move(state)) {}

Speaker::~Speaker() { state_->detach(); }

void Speaker::stop() {
    state_->cue.reset();
    if (!state_->device) return;
    alSourceStop(state_->source);
    alSourcei(state_->source, AL_BUFFER, 0);
}

void Speaker::play(const Cue& cue, Time from) {
    if (!state_->keep_connected()) return;
    stop();
    state_->cue = cue;
    state_->from = to_samples(from);
    state_->queued = state_->finished = state_->mixed = {};
    state_->mixed_at = WallClock::now();
    state_->stuck = false;
    for (const ALuint buffer : state_->buffers) state_->enqueue_next_block(buffer);
    alSourcef(state_->source, AL_PITCH, static_cast<float>(cue.speed));
    alSourcePlay(state_->source);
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
    state_->enqueue(state_->buffers[0], stereo);
    alSourcef(state_->source, AL_PITCH, 1);
    alSourcePlay(state_->source);
}

void Speaker::feed() {
    if (!state_->keep_connected() || !state_->cue) return;
    // It ran dry. The owner sees that nothing is playing, and starts it again at the picture.
    if (state_->read(AL_SOURCE_STATE) != AL_PLAYING) return stop();
    const Samples mixed = state_->finished + Samples{state_->read(AL_SAMPLE_OFFSET)};
    if (mixed == state_->mixed) {
        state_->stuck = WallClock::now() - state_->mixed_at > stuck_after;
        return;
    }
    // The picture has gone on without it, so here too it starts again at the picture.
    if (state_->stuck) return stop();
    state_->mixed = mixed;
    state_->mixed_at = WallClock::now();
    for (ALint played = state_->read(AL_BUFFERS_PROCESSED); played > 0; --played) {
        ALuint buffer = 0;
        alSourceUnqueueBuffers(state_->source, 1, &buffer);
        state_->finished += block_length;
        state_->enqueue_next_block(buffer);
    }
}

bool Speaker::connected() const { return state_->device && state_->device->connected(); }

const std::optional<Cue>& Speaker::playing() const { return state_->cue; }

std::optional<Time> Speaker::heard() const {
    if (!state_->cue || state_->stuck || !connected() ||
        state_->read(AL_SOURCE_STATE) != AL_PLAYING) {
        return std::nullopt;
    }
    std::array<ALdouble, 2> offset_and_latency{};
    alGetSourcedvSOFT(state_->source, AL_SEC_OFFSET_LATENCY_SOFT, offset_and_latency.data());
    const auto [offset, latency] = offset_and_latency;
    const Samples played =
        state_->finished + to_samples(from_seconds(offset - latency * state_->cue->speed));
    return state_->looped(std::max(played, Samples{}));
}

void Speaker::render(std::span<std::int16_t> samples) {
    alcRenderSamplesSOFT(state_->device->handle.get(), samples.data(),
                         static_cast<ALCsizei>(std::ssize(samples) / state_->channels));
}

Time clock_correction(Time shown, Time heard, Time loop_length) {
    Time gap = heard - shown;
    if (gap > loop_length / 2) gap -= loop_length;
    if (gap < -loop_length / 2) gap += loop_length;
    return std::chrono::abs(gap) > std::chrono::milliseconds(30) ? gap : gap / 8;
}

}  // namespace clipjury
