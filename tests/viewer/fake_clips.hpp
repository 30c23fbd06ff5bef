// Clips that need no file and no decoder. Each picture knows its clip and its frame.
#pragma once

#include <algorithm>
#include <functional>
#include <map>

#include "viewer/clip_library.hpp"

namespace clipjury::testing {

struct FakeClip {
    Size size{64, 36};
    int frames = 4;
    int fps = 24;
    std::string error;
};

struct FakeFrame {
    Path file;
    int frame = 0;
};

inline const FakeFrame& frame_in(const PicturePtr& picture) {
    return *static_cast<const FakeFrame*>(picture->storage.get());
}

class FakeClips final : public ClipLibrary {
public:
    std::function<FakeClip(const Path&)> look = [](const Path&) { return FakeClip{}; };
    int decoded = 1'000'000;  // Frames from this one on are not ready.
    std::optional<Frame> unsure_from;
    int edition = 0;
    ClipDemand last_demand;

    std::unique_ptr<ClipFeed> open(ClipFile file, ClipExtras /*extras*/, ClipUse /*use*/) override {
        return std::make_unique<Feed>(*this, file.path);
    }
    [[nodiscard]] bool busy() const override { return false; }

private:
    class Feed final : public ClipFeed {
    public:
        Feed(FakeClips& library, const Path& file) : library_(library) {
            const FakeClip clip = library.look(file);
            status_.error = clip.error;
            if (!clip.error.empty()) return;
            FrameTimes times;
            for (int edge = 0; edge <= clip.frames; ++edge)
                times.edges.push_back(Time(std::chrono::seconds(edge)) / clip.fps);
            status_ = {.times = std::make_shared<FrameTimes>(times),
                       .complete = true,
                       .display = clip.size};
            for (int frame = 0; frame < clip.frames; ++frame) {
                pictures_.push_back(std::make_shared<Picture>(Picture{
                    .display = clip.size, .storage = std::make_shared<FakeFrame>(file, frame)}));
            }
        }
        void demand(const ClipDemand& demand) override { library_.last_demand = demand; }
        [[nodiscard]] ClipStatus status() const override {
            ClipStatus status = status_;
            status.unsure_from = library_.unsure_from;
            status.edition = library_.edition;
            return status;
        }
        [[nodiscard]] PicturePtr picture(Frame frame) const override {
            return frame.value < library_.decoded && frame.index() < pictures_.size()
                       ? pictures_[frame.index()]
                       : nullptr;
        }
        [[nodiscard]] std::vector<std::pair<Frame, Frame>> held() const override { return {}; }

    private:
        FakeClips& library_;
        ClipStatus status_;
        std::vector<PicturePtr> pictures_;
    };
};

}  // namespace clipjury::testing
