// WASAPI, fed from a thread of its own. A device that is unplugged stops signalling, so no wait
// here is without a limit.
#include "platform/sound_device.hpp"

#include <atomic>
#include <chrono>
#include <cmath>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

#include "platform/windows/api.hpp"

// They need what is above.
#include <audioclient.h>
#include <mmdeviceapi.h>
#include <wrl/client.h>

namespace clipjury::platform {
namespace {

using Microsoft::WRL::ComPtr;

constexpr REFERENCE_TIME buffer_length = 300'000;  // 30 ms.
constexpr DWORD longest_wait_ms = 200;
constexpr std::chrono::milliseconds ask_for_default_every{500};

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

ComPtr<IMMDevice> default_output(IMMDeviceEnumerator& devices) {
    ComPtr<IMMDevice> device;
    devices.GetDefaultAudioEndpoint(eRender, eConsole, device.GetAddressOf());
    return device;
}

// Empty for no device.
std::wstring id_of(const ComPtr<IMMDevice>& device) {
    wchar_t* given = nullptr;
    if (!device || FAILED(device->GetId(&given))) return {};
    std::wstring id = given;
    CoTaskMemFree(given);
    return id;
}

// A stream of 16-bit stereo on the default output. One thread, which has started COM.
class WasapiStream {
public:
    bool open(int rate) {
        if (FAILED(CoCreateInstance(__uuidof(MMDeviceEnumerator), nullptr, CLSCTX_ALL,
                                    IID_PPV_ARGS(devices_.GetAddressOf()))))
            return false;
        const ComPtr<IMMDevice> device = default_output(*devices_.Get());
        id_ = id_of(device);
        const auto frames = static_cast<DWORD>(rate);
        const WAVEFORMATEX format{WAVE_FORMAT_PCM, 2, frames, 4 * frames, 4, 16, 0};
        constexpr DWORD flags = AUDCLNT_STREAMFLAGS_EVENTCALLBACK |
                                AUDCLNT_STREAMFLAGS_AUTOCONVERTPCM |
                                AUDCLNT_STREAMFLAGS_SRC_DEFAULT_QUALITY;
        return device &&
               SUCCEEDED(device->Activate(__uuidof(IAudioClient), CLSCTX_ALL, nullptr,
                                          reinterpret_cast<void**>(client_.GetAddressOf()))) &&
               SUCCEEDED(client_->Initialize(AUDCLNT_SHAREMODE_SHARED, flags, buffer_length, 0,
                                             &format, nullptr)) &&
               SUCCEEDED(client_->SetEventHandle(has_room_.get())) &&
               SUCCEEDED(client_->GetBufferSize(&capacity_)) &&
               SUCCEEDED(client_->GetService(IID_PPV_ARGS(buffer_.GetAddressOf()))) &&
               SUCCEEDED(client_->Start());
    }

    // Waits for room, and fills it. False once the device has gone.
    bool feed(SoundDevice& source) {
        WaitForSingleObject(has_room_.get(), longest_wait_ms);
        UINT32 queued = 0;
        if (FAILED(client_->GetCurrentPadding(&queued))) return false;
        const UINT32 room = capacity_ - queued;
        if (room == 0) return true;
        BYTE* bytes = nullptr;
        if (FAILED(buffer_->GetBuffer(room, &bytes))) return false;
        source.render({reinterpret_cast<std::int16_t*>(bytes), std::size_t{2} * room});
        return SUCCEEDED(buffer_->ReleaseBuffer(room, 0));
    }

    [[nodiscard]] bool is_default() const { return id_of(default_output(*devices_.Get())) == id_; }
    [[nodiscard]] UINT32 capacity() const { return capacity_; }

private:
    OwnedHandle has_room_{CreateEventW(nullptr, FALSE, FALSE, nullptr)};
    ComPtr<IMMDeviceEnumerator> devices_;
    ComPtr<IAudioClient> client_;
    ComPtr<IAudioRenderClient> buffer_;
    std::wstring id_;
    UINT32 capacity_ = 0;  // In pairs of samples.
};

class WasapiDevice final : public QueueDevice {
public:
    explicit WasapiDevice(int rate) : QueueDevice(rate, 2) {
        const std::future<void> tried = tried_.get_future();
        thread_ = std::jthread([this, rate](const std::stop_token& closing) {
            CoInitializeEx(nullptr, COINIT_MULTITHREADED);
            play_until(closing, rate);
            connected_ = false;
            CoUninitialize();
        });
        tried.wait();
    }

    [[nodiscard]] bool connected() const override { return connected_; }

    [[nodiscard]] Position position() const override {
        return {QueueDevice::position().offset, latency_};
    }

private:
    void play_until(const std::stop_token& closing, int rate) {
        WasapiStream stream;
        connected_ = stream.open(rate);
        latency_ = static_cast<double>(stream.capacity()) / rate;
        tried_.set_value();
        auto asked = std::chrono::steady_clock::now();
        while (connected_ && !closing.stop_requested() && stream.feed(*this)) {
            const auto now = std::chrono::steady_clock::now();
            if (now - asked < ask_for_default_every) continue;
            if (!stream.is_default()) return;
            asked = now;
        }
    }

    std::promise<void> tried_;
    std::atomic<bool> connected_ = false;
    double latency_ = 0;
    std::jthread thread_;  // Last, so that it stops before the rest is destroyed.
};

}  // namespace

std::unique_ptr<SoundDevice> open_sound_device(int rate) {
    auto device = std::make_unique<WasapiDevice>(rate);
    return device->connected() ? std::move(device) : nullptr;
}

std::unique_ptr<SoundDevice> open_loopback_device(int rate, int channels) {
    return std::make_unique<QueueDevice>(rate, channels);
}

}  // namespace clipjury::platform
