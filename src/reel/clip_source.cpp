#include "reel/clip_source.hpp"

#include <utility>

#include "core/error.hpp"
#include "reel/geometry.hpp"

namespace clipjury::reel {
namespace {

constexpr std::size_t frames_in_a_batch = 4;
constexpr std::uint8_t mask_grey = 48;  // As in the window.

template <typename Read>
auto reading(const Pane& pane, Read read) {
    try {
        return read();
    } catch (const Error& reason) {
        fail("Cannot read {}: {}. No reel was written.", pane.known_as, reason.what());
    }
}

// `part` is about the centre, so mirroring does not move it. The result shares the picture's
// memory.
Picture middle_of(Picture picture, Region part) {
    if (picture.orientation.transposed) std::swap(part.x, part.y);
    // Even, so that the chroma planes are cut at the same place.
    const int left = static_cast<int>(part.x * picture.size().width) & ~1;
    const int top = static_cast<int>(part.y * picture.size().height) & ~1;
    for (std::size_t i = 0; i < picture.planes.size(); ++i) {
        const bool chroma = i == 1 || i == 2;
        const int x = chroma && picture.half_width_chroma ? left / 2 : left;
        const int y = chroma && picture.half_height_chroma ? top / 2 : top;
        Plane& plane = picture.planes[i];
        plane.data += std::ptrdiff_t{y} * plane.stride + std::ptrdiff_t{x} * picture.sample_bytes();
        plane.size = {plane.size.width - 2 * x, plane.size.height - 2 * y};
    }
    return picture;
}

YuvImage pane_image(const Picture& picture, const Presentation& presentation, Size pane,
                    YuvConverter& converter) {
    Picture shown = middle_of(picture, presentation.part_of(picture.display));
    shown.display = presentation.shape.value_or(shown.display);
    YuvImage image = converter.from_picture(shown, even_fit(shown.display, pane));
    const Rect all{0, 0, image.size().width, image.size().height};
    for (const Region& mask : presentation.masks) {
        // Scaling spreads a watermark's edge into the pixels around it.
        const Rect area = pixels_of(mask, all);
        if (area.empty()) continue;
        image.fill({area.x - 1, area.y - 1, area.width + 2, area.height + 2}, mask_grey);
    }
    return image;
}

}  // namespace

ClipSource::ClipSource(const Pane& pane, const Presentation& presentation)
    : pane_(pane),
      presentation_(presentation),
      reader_(reading(pane, [&] { return ClipReader(pane.file); })) {
    first_ = read({});
    shape_ = first_->display;
}

std::shared_ptr<const Sound> ClipSource::sound() {
    if (!sound_) {
        Sound sound = reading(pane_, [&] { return read_sound(pane_.file.path, reader_.origin()); });
        sound_ = sound.audible() ? std::make_shared<Sound>(std::move(sound)) : nullptr;
    }
    return *sound_;
}

std::optional<Picture> ClipSource::read(Frame frame) {
    if (frame == Frame{} && first_) return std::exchange(first_, std::nullopt);
    std::optional<Picture> picture = reading(pane_, [&] { return reader_.read(frame); });
    if (picture && pane_.watcher) pane_.watcher(*picture, frame, times());
    return picture;
}

void ClipSource::close() {
    reader_.close();
    first_.reset();
    if (sound_ && *sound_) sound_.reset();
}

Feed::Feed(ClipSource& source, std::vector<Size> panes, YuvConverter::Filter filter)
    : source_(source), panes_(std::move(panes)) {
    while (converters_.size() < panes_.size()) converters_.emplace_back(filter);
    coming_ = std::async(std::launch::async, &Feed::prepare, this);
}

std::deque<Feed::Shot> Feed::prepare() {
    std::deque<Shot> shots;
    for (; shots.size() < frames_in_a_batch; ++next_) {
        const std::optional<Picture> picture = source_.read(next_);
        if (!picture) break;
        Shot& shot = shots.emplace_back(
            Shot{.start = source_.times().start(next_), .end = source_.times().end(next_)});
        shot.images.reserve(panes_.size());
        for (std::size_t i = 0; i < panes_.size(); ++i)
            shot.images.push_back(
                pane_image(*picture, source_.presentation(), panes_[i], converters_[i]));
    }
    return shots;
}

void Feed::collect() {
    if (!ready_.empty() || !coming_.valid()) return;
    ready_ = coming_.get();
    if (!ready_.empty()) coming_ = std::async(std::launch::async, &Feed::prepare, this);
}

void Feed::go_to(Time time) {
    for (collect(); !ready_.empty() && ready_.front().start <= time; collect()) {
        shown_ = std::move(ready_.front());
        ready_.pop_front();
    }
}

}  // namespace clipjury::reel
