// WASAPI, through RtAudio, which asks for samples from a thread of its own.
#include "platform/sound_device.hpp"

#include <RtAudio.h>

#include <cmath>
#include <deque>
#include <future>
#include <mutex>
#include <vector>

#include "platform/windows/api.hpp"

// It needs what is above.
#include <objbase.h>

namespace clipjury::platform {
namespace {

class QueueDevice : public SoundDevice {
public:
    QueueDevice(int rate, int channels) : rate_(rate), channels_(channels) {}

    bool attach() override { return true; }
    void detach() override { stop(); }
    [[nodiscard]] bool connected() const override { return true; }

    void enqueue(std::span<const std::int16_t> stereo) override {
        const std::scoped_lock lock(mutex_);
        samples_.insert(samples_.end(), stereo.begin(), stereo.end());
        block_lengths_.push_back(std::ssize(stereo) / 2);
    }

    void play(double speed) override {
        const std::scoped_lock lock(mutex_);
        speed_ = speed;
        playing_ = true;
    }

    void stop() override {
        const std::scoped_lock lock(mutex_);
        samples_.clear();
        block_lengths_.clear();
        at_ = 0;
        playing_ = false;
    }

    [[nodiscard]] bool playing() const override {
        const std::scoped_lock lock(mutex_);
        return playing_;
    }

    int take_back_played() override {
        const std::scoped_lock lock(mutex_);
        int count = 0;
        for (; !block_lengths_.empty() && at_ >= static_cast<double>(block_lengths_[0]); ++count) {
            samples_.erase(samples_.begin(), samples_.begin() + 2 * block_lengths_[0]);
            at_ -= static_cast<double>(block_lengths_[0]);
            block_lengths_.pop_front();
        }
        return count;
    }

    [[nodiscard]] Position position() const override {
        const std::scoped_lock lock(mutex_);
        return {at_ / rate_, 0};
    }

    void render(std::span<std::int16_t> samples) override {
        const std::scoped_lock lock(mutex_);
        for (auto out = samples.begin(); out != samples.end();) {
            playing_ = playing_ && 2 * static_cast<std::size_t>(at_) < samples_.size();
            const double left = playing_ ? interpolated(0) : 0;
            const double right = playing_ ? interpolated(1) : 0;
            *out++ = static_cast<std::int16_t>(channels_ == 1 ? (left + right) / 2 : left);
            if (channels_ == 2) *out++ = static_cast<std::int16_t>(right);
            if (playing_) at_ += speed_;
        }
    }

private:
    [[nodiscard]] double interpolated(std::size_t channel) const {
        const std::size_t before = 2 * static_cast<std::size_t>(at_) + channel;
        const std::size_t after = before + 2 < samples_.size() ? before + 2 : before;
        return std::lerp(samples_[before], samples_[after], at_ - std::floor(at_));
    }

    int rate_;
    int channels_;
    mutable std::mutex mutex_;
    std::deque<std::int16_t> samples_;
    std::deque<std::ptrdiff_t> block_lengths_;
    double at_ = 0;  // In pairs of samples.
    double speed_ = 1;
    bool playing_ = false;
};

class WasapiDevice final : public QueueDevice {
public:
    // Throws RtAudioError.
    WasapiDevice(int rate, std::unique_ptr<RtAudio> output, unsigned id, int channels)
        : QueueDevice(rate, channels), output_(std::move(output)), channels_(channels) {
        RtAudio::StreamParameters stream;
        stream.deviceId = id;
        stream.nChannels = static_cast<unsigned>(channels);
        auto period = static_cast<unsigned>(rate / 100);
        // Without a handler, a fault on its own thread would be thrown there.
        output_->openStream(&stream, nullptr, RTAUDIO_SINT16, static_cast<unsigned>(rate), &period,
                            fill, this, nullptr, [](RtAudioError::Type, const std::string&) {});
        output_->startStream();
        // RtAudio does not measure it. A period waits in its buffer, and two in the system's.
        latency_ = 3.0 * period / rate;
    }

    // The thread ends when the device is unplugged.
    [[nodiscard]] bool connected() const override { return output_->isStreamRunning(); }

    [[nodiscard]] Position position() const override {
        return {QueueDevice::position().offset, latency_};
    }

private:
    static int fill(void* out, void* /*in*/, unsigned count, double /*time*/,
                    RtAudioStreamStatus /*status*/, void* user) {
        auto& device = *static_cast<WasapiDevice*>(user);
        device.QueueDevice::render(
            {static_cast<std::int16_t*>(out), count * static_cast<std::size_t>(device.channels_)});
        return 0;
    }

    std::unique_ptr<RtAudio> output_;
    int channels_;
    double latency_ = 0;
};

std::unique_ptr<SoundDevice> open_default_output(int rate) {
    try {
        auto output = std::make_unique<RtAudio>(RtAudio::WINDOWS_WASAPI);
        output->showWarnings(false);
        if (output->getDeviceCount() == 0) return nullptr;
        const unsigned id = output->getDefaultOutputDevice();
        const unsigned channels = output->getDeviceInfo(id).outputChannels;
        if (channels == 0) return nullptr;
        return std::make_unique<WasapiDevice>(rate, std::move(output), id, channels == 1 ? 1 : 2);
    } catch (const RtAudioError&) {
        return nullptr;
    }
}

}  // namespace

std::unique_ptr<SoundDevice> open_sound_device(int rate) {
    // RtAudio would end COM on whichever thread closes the device, unless it finds COM started
    // in another mode. That takes a thread which is not the window's, and COM must outlive it.
    CO_MTA_USAGE_COOKIE kept = nullptr;
    CoIncrementMTAUsage(&kept);
    return std::async(std::launch::async,
                      [rate] {
                          CoInitializeEx(nullptr, COINIT_MULTITHREADED);
                          return open_default_output(rate);
                      })
        .get();
}

std::unique_ptr<SoundDevice> open_loopback_device(int rate, int channels) {
    return std::make_unique<QueueDevice>(rate, channels);
}

}  // namespace clipjury::platform
