#include "screens/results/thumbnails.hpp"

#include <algorithm>

namespace clipjury {
namespace {

constexpr std::size_t most_thumbnails_opening = 4;  // Each holds a decoder.
constexpr std::size_t most_thumbnails_kept = 400;

// Nothing while the clip is still being opened or decoded.
std::optional<GridThumbnails::Thumbnail> thumbnail_from(ClipFeed& feed, Size box) {
    const ClipStatus status = feed.status();
    if (!status.error.empty()) return GridThumbnails::Thumbnail{nullptr, box};
    if (!status.times) return std::nullopt;
    const Frame middle{status.times->frames() / 2};
    feed.demand({.use = ClipUse::poster, .playhead = middle, .box = box});
    PicturePtr picture = feed.picture(middle);
    if (!picture) return std::nullopt;
    return GridThumbnails::Thumbnail{std::move(picture), box};
}

}  // namespace

bool GridThumbnails::update(const std::vector<ClipId>& in_sight, Size box) {
    const auto out_of_sight = [&](const auto& entry) {
        return std::ranges::count(in_sight, entry.first) == 0;
    };
    std::erase_if(opening_, out_of_sight);
    if (made_.size() > most_thumbnails_kept) std::erase_if(made_, out_of_sight);

    bool changed = false;
    for (const ClipId clip : in_sight) {
        if (const Thumbnail* made = find(clip); made != nullptr && made->box == box) continue;
        if (!opening_.contains(clip)) {
            if (opening_.size() == most_thumbnails_opening) continue;
            opening_[clip] = library_.open(study_.file_of(clip), {}, ClipUse::poster);
        }
        if (auto thumbnail = thumbnail_from(*opening_[clip], box)) {
            made_[clip] = std::move(*thumbnail);
            opening_.erase(clip);
            changed = true;
        }
    }
    return changed;
}

const GridThumbnails::Thumbnail* GridThumbnails::find(ClipId clip) const {
    const auto found = made_.find(clip);
    return found == made_.end() ? nullptr : &found->second;
}

}  // namespace clipjury
