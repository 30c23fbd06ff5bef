#include "platform/sound_device.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <array>
#include <atomic>
#include <vector>

#include "platform/posix/sound_system.hpp"

namespace clipjury::platform {
namespace {

// How often the system has chosen another output. OpenAL Soft says so from 1.24 on.
int default_output_changes() {
    static std::atomic<int> changes = 0;
#ifdef ALC_SOFT_system_events
    [[maybe_unused]] static const bool listening = [] {
        const ALCenum event = ALC_EVENT_TYPE_DEFAULT_DEVICE_CHANGED_SOFT;
        reinterpret_cast<LPALCEVENTCALLBACKSOFT>(
            alcGetProcAddress(nullptr, "alcEventCallbackSOFT"))(
            [](ALCenum, ALCenum kind, ALCdevice*, ALCsizei, const ALCchar*, void*) noexcept {
                if (kind == ALC_PLAYBACK_DEVICE_SOFT) ++changes;
            },
            nullptr);
        return reinterpret_cast<LPALCEVENTCONTROLSOFT>(
                   alcGetProcAddress(nullptr, "alcEventControlSOFT"))(1, &event, ALC_TRUE) != 0;
    }();
#endif
    return changes;
}

class OpenAlDevice final : public SoundDevice {
public:
    OpenAlDevice(int rate, int channels) : rate_(rate), channels_(channels) {}

    bool set_up(ALCdevice* handle, std::vector<ALCint> attributes) {
        if (handle == nullptr) return false;
        handle_.reset(handle);
        // With HRTF, headphones would hear the two channels from a virtual room. Direct channels
        // avoid that too, but they are dropped on a device that has no left and right.
        attributes.insert(attributes.end(), {ALC_HRTF_SOFT, ALC_FALSE, 0});
        context_.reset(alcCreateContext(handle, attributes.data()));
        return context_ != nullptr;
    }

    bool attach() override {
        if (alcMakeContextCurrent(context_.get()) == ALC_FALSE) return false;
        alGenSources(1, &source_);
        alGenBuffers(most_queued_blocks, buffers_.data());
        return true;
    }

    void detach() override {
        alDeleteSources(1, &source_);
        alDeleteBuffers(most_queued_blocks, buffers_.data());
        alcMakeContextCurrent(nullptr);
    }

    [[nodiscard]] bool connected() const override {
        ALCint answer = ALC_FALSE;
        alcGetIntegerv(handle_.get(), ALC_CONNECTED, 1, &answer);
        return answer != ALC_FALSE && default_output_changes() == changes_before_;
    }

    // Buffers come back in the order in which they went, so the next in turn is free.
    void enqueue(std::span<const std::int16_t> stereo) override {
        const ALuint buffer = buffers_.at(enqueued_++ % most_queued_blocks);
        alBufferData(buffer, AL_FORMAT_STEREO16, stereo.data(),
                     static_cast<ALsizei>(stereo.size_bytes()), rate_);
        alSourceQueueBuffers(source_, 1, &buffer);
    }

    void play(double speed) override {
        alSourcef(source_, AL_PITCH, static_cast<float>(speed));
        alSourcePlay(source_);
    }

    void stop() override {
        alSourceStop(source_);
        alSourcei(source_, AL_BUFFER, 0);
    }

    [[nodiscard]] bool playing() const override { return read(AL_SOURCE_STATE) == AL_PLAYING; }

    int take_back_played() override {
        std::array<ALuint, most_queued_blocks> played{};
        const ALint count = read(AL_BUFFERS_PROCESSED);
        alSourceUnqueueBuffers(source_, count, played.data());
        return count;
    }

    [[nodiscard]] Position position() const override {
        std::array<ALdouble, 2> seconds{};
        alGetSourcedvSOFT(source_, AL_SEC_OFFSET_LATENCY_SOFT, seconds.data());
        return {seconds[0], seconds[1]};
    }

    void render(std::span<std::int16_t> samples) override {
        alcRenderSamplesSOFT(handle_.get(), samples.data(),
                             static_cast<ALCsizei>(std::ssize(samples) / channels_));
    }

private:
    [[nodiscard]] ALint read(ALenum what) const {
        ALint value = 0;
        alGetSourcei(source_, what, &value);
        return value;
    }

    int rate_;
    int channels_;
    int changes_before_ = default_output_changes();
    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> handle_{nullptr, &alcCloseDevice};
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context_{nullptr, &alcDestroyContext};
    ALuint source_ = 0;
    std::array<ALuint, most_queued_blocks> buffers_{};
    std::size_t enqueued_ = 0;
};

}  // namespace

std::unique_ptr<SoundDevice> open_sound_device(int rate) {
    silence_sound_system();
    auto device = std::make_unique<OpenAlDevice>(rate, 2);
    return device->set_up(alcOpenDevice(nullptr), {}) ? std::move(device) : nullptr;
}

std::unique_ptr<SoundDevice> open_loopback_device(int rate, int channels) {
    auto device = std::make_unique<OpenAlDevice>(rate, channels);
    const bool usable =
        device->set_up(alcLoopbackOpenDeviceSOFT(nullptr),
                       {ALC_FORMAT_CHANNELS_SOFT, channels == 1 ? ALC_MONO_SOFT : ALC_STEREO_SOFT,
                        ALC_FORMAT_TYPE_SOFT, ALC_SHORT_SOFT, ALC_FREQUENCY, rate});
    return usable ? std::move(device) : nullptr;
}

}  // namespace clipjury::platform
