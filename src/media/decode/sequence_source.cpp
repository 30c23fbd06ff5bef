// A folder of numbered images, as one clip.
#include <algorithm>

#include "core/error.hpp"
#include "core/image_sequence.hpp"
#include "media/decode/source.hpp"

namespace clipjury {
namespace {

class SequenceSource final : public Source {
public:
    SequenceSource(const Path& folder, double fps)
        : images_(numbered_images(folder)), interval_(from_seconds(1 / fps)) {
        if (images_.empty()) fail("the folder holds no numbered images");
    }

    std::vector<FrameStamp> outline() override {
        return std::vector<FrameStamp>(images_.size(), {.duration = interval_});
    }

    std::optional<SourcePicture> next(std::optional<Time> /*needed*/) override {
        if (position_ >= std::ssize(images_)) return std::nullopt;
        std::optional<SourcePicture> image;
        try {
            image = open_source({images_[static_cast<std::size_t>(position_)]})->next({});
        } catch (const Error&) {
            if (position_ == 0) throw;
        }
        if (!image) {
            damaged_ = true;
            return std::nullopt;
        }
        return SourcePicture{
            std::move(image->picture), {interval_ * position_++, interval_}, true, true};
    }

    bool seek(Time start) override {
        position_ = start / interval_;
        return true;
    }

    [[nodiscard]] bool damaged() const override { return damaged_; }

private:
    std::vector<Path> images_;
    Time interval_;
    std::int64_t position_ = 0;
    bool damaged_ = false;
};

}  // namespace

std::unique_ptr<Source> open_sequence_source(const Path& folder, double fps) {
    return std::make_unique<SequenceSource>(folder, fps);
}

}  // namespace clipjury
