// What every viewer of one window plays through. It outlives them. The main thread only.
#pragma once

#include <functional>
#include <future>
#include <memory>
#include <optional>

#include "audio/speaker.hpp"
#include "viewer/clip_library.hpp"
#include "viewer/spare_time.hpp"

namespace clipjury {

// Opening a sound device can take a while, so it happens on another thread, when first needed.
class SoundOutput {
public:
    using Opener = std::function<std::unique_ptr<Speaker>()>;
    explicit SoundOutput(Opener open) : open_(std::move(open)) {}

    // Null while it is opening, and if there is none.
    Speaker* speaker() {
        if (!opened_ && !opening_.valid()) opening_ = std::async(std::launch::async, open_);
        if (!opened_ && opening_.wait_for(Time{}) == std::future_status::ready)
            opened_ = opening_.get();
        return opened_ ? opened_->get() : nullptr;
    }
    // Waits for the answer.
    bool exists() {
        if (speaker() == nullptr && opening_.valid()) opening_.wait();
        return speaker() != nullptr;
    }
    // It was asked for, and there is none.
    [[nodiscard]] bool missing() const { return opened_ && !*opened_; }

    bool muted = false;

private:
    Opener open_;
    std::future<std::unique_ptr<Speaker>> opening_;
    std::optional<std::unique_ptr<Speaker>> opened_;
};

struct Playback {
    ClipLibrary& clips;
    SoundOutput sound;
    std::function<Time()> clock;
    std::function<void()> wake;  // Any thread may call it.
    SpareTime spare_time;
};

}  // namespace clipjury
