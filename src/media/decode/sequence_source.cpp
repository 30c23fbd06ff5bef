// Numbered images, as one clip. Where a number is left out, the image before it is held.
#include <algorithm>

#include "core/error.hpp"
#include "core/image_sequence.hpp"
#include "media/decode/source.hpp"

namespace clipjury {
namespace {

class SequenceSource final : public Source {
public:
    SequenceSource(const Path& folder, double fps)
        : images_(numbered_images(folder)),
          places_(frame_places(images_)),
          interval_(from_seconds(1 / fps)) {
        if (images_.empty()) fail("there are no numbered images there");
    }

    PacketTable read_table() override {
        PacketTable table{.trustworthy = true};
        for (std::size_t i = 0; i < images_.size(); ++i) table.rows.push_back({stamp_of(i), true});
        return table;
    }

    std::optional<SourcePicture> next(std::optional<Time> /*needed*/) override {
        if (position_ >= images_.size()) return std::nullopt;
        std::optional<SourcePicture> image;
        try {
            image = open_source({images_[position_]})->next({});
        } catch (const Error&) {
            if (position_ == 0) throw;
        }
        if (!image) {
            damaged_ = true;
            return std::nullopt;
        }
        return SourcePicture{std::move(image->picture), stamp_of(position_++), true, true};
    }

    bool seek(Time start) override {
        position_ = static_cast<std::size_t>(std::ranges::lower_bound(places_, start / interval_) -
                                             places_.begin());
        return true;
    }

    [[nodiscard]] bool damaged() const override { return damaged_; }

private:
    [[nodiscard]] FrameStamp stamp_of(std::size_t index) const {
        const std::int64_t held =
            index + 1 < places_.size() ? places_[index + 1] - places_[index] : 1;
        return {interval_ * places_[index], interval_ * held};
    }

    std::vector<Path> images_;
    std::vector<std::int64_t> places_;
    Time interval_;
    std::size_t position_ = 0;
    bool damaged_ = false;
};

}  // namespace

std::unique_ptr<Source> open_sequence_source(const Path& folder, double fps) {
    return std::make_unique<SequenceSource>(folder, fps);
}

}  // namespace clipjury
