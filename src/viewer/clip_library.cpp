#include "viewer/clip_library.hpp"

#include "media/decode/index_file.hpp"

namespace clipjury {
namespace {

class CachedFeed final : public ClipFeed {
public:
    explicit CachedFeed(std::unique_ptr<CachedClip> clip) : clip_(std::move(clip)) {}
    void demand(const ClipDemand& demand) override { clip_->demand(demand); }
    [[nodiscard]] ClipStatus status() const override { return clip_->status(); }
    [[nodiscard]] PicturePtr picture(Frame frame) const override { return clip_->picture(frame); }
    [[nodiscard]] std::vector<std::pair<Frame, Frame>> held() const override {
        return clip_->held();
    }

private:
    std::unique_ptr<CachedClip> clip_;
};

class DecodingLibrary final : public ClipLibrary {
public:
    DecodingLibrary(std::size_t budget, std::function<void()> wake)
        : cache_(budget, std::move(wake), user_index_folder()) {}
    std::unique_ptr<ClipFeed> open(ClipFile file, ClipExtras extras, ClipUse use) override {
        return std::make_unique<CachedFeed>(cache_.open(std::move(file), extras, use));
    }
    [[nodiscard]] bool busy() const override { return cache_.busy(); }

private:
    FrameCache cache_;
};

}  // namespace

std::unique_ptr<ClipLibrary> decoding_library(std::size_t budget_bytes,
                                              std::function<void()> wake) {
    return std::make_unique<DecodingLibrary>(budget_bytes, std::move(wake));
}

}  // namespace clipjury
