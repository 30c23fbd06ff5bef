// What the viewer holds beside the panes' pictures: their true pixels, and the timeline's
// thumbnail.
#include <utility>

#include "viewer/viewer.hpp"

namespace clipjury {

PicturePtr Viewer::shrunk(const PicturePtr& picture, Size box) {
    if (picture->planes.empty() || picture->size_for(box) == picture->size()) return picture;
    return std::make_shared<Picture>(converter_.resized(*picture, picture->size_for(box)));
}

std::vector<Region> Viewer::masks_on(const Picture& picture) const {
    std::vector<Region> masks = setup_.presentation.masks;
    for (Region& mask : masks) mask = setup_.presentation.to_picture(mask, picture.display);
    return masks;
}

// The cache is asked for the true pixels and each pane is scaled from those here, so a readout is
// always of the very frame on screen, and costs no second decode.
bool Viewer::keep_true_pixels(std::span<const Size> boxes) {
    if (!view_.reads_pixels()) return !std::exchange(true_pixels_, {}).empty();
    true_pixels_.resize(boxes.size());
    bool changed = false;
    for (std::size_t clip = 0; player_.shown() != nullptr && clip < boxes.size(); ++clip) {
        const Player::Track& track = player_.tracks()[clip];
        TruePixels& held = true_pixels_[clip];
        if (held.picture != track.picture) {
            // Until the cache has it, the player shows the picture that it had for the pane.
            const bool whole = track.picture && !track.picture->planes.empty() &&
                               track.clip->picture(player_.shown()->frame(clip)) == track.picture;
            held = {whole ? track.picture : nullptr};
        }
        if (!held.picture) continue;
        if (std::exchange(held.box, boxes[clip]) != boxes[clip]) {
            held.fitted = shrunk(held.picture, held.box);
            changed = true;
        }
        if (view_.histogram && !held.histogram) {
            held.histogram =
                histogram_of(*held.picture, setup_.presentation.part_of(held.picture->display),
                             masks_on(*held.picture));
            changed = true;
        }
    }
    return changed;
}

const PicturePtr& Viewer::pane_picture(std::size_t clip) const {
    const bool held = clip < true_pixels_.size() && true_pixels_[clip].fitted;
    return held ? true_pixels_[clip].fitted : player_.tracks()[clip].picture;
}

std::optional<PixelValue> Viewer::pixel_of(const StagePane& pane, double x, double y) const {
    if (pane.pinned || pane.clip >= true_pixels_.size() || !true_pixels_[pane.clip].picture ||
        !pane.visible.contains(x, y))
        return std::nullopt;
    const double across = (std::floor(x) + 0.5 - pane.picture.x) / pane.picture.width;
    const double down = (std::floor(y) + 0.5 - pane.picture.y) / pane.picture.height;
    if (covered(masks_on(*true_pixels_[pane.clip].picture), across, down)) return std::nullopt;
    return pixel_value(*true_pixels_[pane.clip].picture, across, down);
}

const Histogram* Viewer::histogram(std::size_t clip) const {
    const bool held = view_.histogram && clip < true_pixels_.size() && true_pixels_[clip].histogram;
    return held ? &*true_pixels_[clip].histogram : nullptr;
}

void Viewer::want_thumbnail(std::optional<Stop> stop, Size box) {
    if (!stop) {
        thumbnail_.reset();
        return;
    }
    if (!thumbnail_) thumbnail_.emplace();
    thumbnail_->stop = *stop;
    thumbnail_->box = box;
}

bool Viewer::keep_thumbnail(std::size_t focus) {
    const Player::Track& track = player_.tracks()[focus];
    if (!thumbnail_ || player_.shown() == nullptr || !track.readable()) return false;
    ThumbnailWish& wish = *thumbnail_;
    const Stops& stops = player_.shown()->stops();
    const std::pair of(focus, stops.frame(focus, std::min(wish.stop, stops.last())));
    if (wish.of.first != focus) wish.feed.reset();
    if (std::exchange(wish.of, of) != of) wish.picture.reset();
    if (wish.picture) return false;
    const Size box = whole_box(focus, wish.box);
    if (const PicturePtr cached = track.clip->picture(of.second)) {
        wish.picture = shrunk(cached, box);
    } else if (player_.jumping()) {
        wish.feed.reset();  // After a click it would make the jump's run-up a second time.
    } else {
        if (!wish.feed) wish.feed = playback_.clips.open(setup_.files[focus], {}, ClipUse::poster);
        wish.feed->demand({.use = ClipUse::poster, .playhead = of.second, .box = box});
        wish.picture = wish.feed->picture(of.second);
    }
    return wish.picture != nullptr;
}

std::optional<PictureDraw> Viewer::thumbnail(Rect area) const {
    if (!thumbnail_ || !thumbnail_->picture) return std::nullopt;
    return placed(thumbnail_->picture, area, {});
}

}  // namespace clipjury
