#include "audio/speaker.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <algorithm>
#include <array>
#include <vector>

namespace clipjury {
namespace {

constexpr Samples block_length{sound_rate / 10};
constexpr std::size_t blocks_queued = 16;  // 200 ms at the greatest speed.
constexpr std::int64_t fade_samples = 24;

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
    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device{nullptr, &alcCloseDevice};
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context{nullptr, &alcDestroyContext};
    ALuint source = 0;
    std::array<ALuint, blocks_queued> buffers{};
    std::optional<Cue> cue;
    Samples from{};
    Samples queued{};    // Since play().
    Samples finished{};  // Of those, how many are in blocks that have been played and taken back.

    static std::unique_ptr<Speaker> start(ALCdevice* device, const ALCint* attributes) {
        auto state = std::make_unique<State>();
        state->device.reset(device);
        if (device != nullptr) state->context.reset(alcCreateContext(device, attributes));
        if (!state->context || alcMakeContextCurrent(state->context.get()) == ALC_FALSE)
            return nullptr;
        alGenSources(1, &state->source);
        alGenBuffers(blocks_queued, state->buffers.data());
        // Without this, OpenAL places the two channels in a virtual room.
        alSourcei(state->source, AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
        return std::unique_ptr<Speaker>(new Speaker(std::move(state)));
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

std::unique_ptr<Speaker> Speaker::open() { return State::start(alcOpenDevice(nullptr), nullptr); }

std::unique_ptr<Speaker> Speaker::open_loopback() {
    const std::array<ALCint, 7> format{ALC_FORMAT_CHANNELS_SOFT,
                                       ALC_STEREO_SOFT,
                                       ALC_FORMAT_TYPE_SOFT,
                                       ALC_SHORT_SOFT,
                                       ALC_FREQUENCY,
                                       sound_rate,
                                       0};
    return State::start(alcLoopbackOpenDeviceSOFT(nullptr), format.data());
}

Speaker::Speaker(std::unique_ptr<State> state) : state_(std::move(state)) {}

Speaker::~Speaker() {
    alDeleteSources(1, &state_->source);
    alDeleteBuffers(blocks_queued, state_->buffers.data());
    alcMakeContextCurrent(nullptr);
}

void Speaker::stop() {
    alSourceStop(state_->source);
    alSourcei(state_->source, AL_BUFFER, 0);
    state_->cue.reset();
}

void Speaker::play(const Cue& cue, Time from) {
    stop();
    state_->cue = cue;
    state_->from = to_samples(from);
    state_->queued = state_->finished = {};
    for (const ALuint buffer : state_->buffers) state_->enqueue_next_block(buffer);
    alSourcef(state_->source, AL_PITCH, static_cast<float>(cue.speed));
    alSourcePlay(state_->source);
}

void Speaker::burst(const Cue& cue, Time from, Time to) {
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
    if (!state_->cue) return;
    // It ran dry. The owner sees that nothing is playing, and starts it again at the picture.
    if (state_->read(AL_SOURCE_STATE) != AL_PLAYING) return stop();
    for (ALint played = state_->read(AL_BUFFERS_PROCESSED); played > 0; --played) {
        ALuint buffer = 0;
        alSourceUnqueueBuffers(state_->source, 1, &buffer);
        state_->finished += block_length;
        state_->enqueue_next_block(buffer);
    }
}

const std::optional<Cue>& Speaker::playing() const { return state_->cue; }

std::optional<Time> Speaker::heard() const {
    if (!state_->cue || state_->read(AL_SOURCE_STATE) != AL_PLAYING) return std::nullopt;
    std::array<ALdouble, 2> offset_and_latency{};
    alGetSourcedvSOFT(state_->source, AL_SEC_OFFSET_LATENCY_SOFT, offset_and_latency.data());
    const auto [offset, latency] = offset_and_latency;
    const Samples played =
        state_->finished + to_samples(from_seconds(offset - latency * state_->cue->speed));
    return state_->looped(std::max(played, Samples{}));
}

void Speaker::render(std::span<std::int16_t> stereo) {
    alcRenderSamplesSOFT(state_->device.get(), stereo.data(),
                         static_cast<ALCsizei>(stereo.size() / 2));
}

Time clock_correction(Time shown, Time heard, Time loop_length) {
    Time gap = heard - shown;
    if (gap > loop_length / 2) gap -= loop_length;
    if (gap < -loop_length / 2) gap += loop_length;
    return std::chrono::abs(gap) > std::chrono::milliseconds(30) ? gap : gap / 8;
}

}  // namespace clipjury
