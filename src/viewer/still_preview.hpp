// A clip's first frame, or an image, kept at whatever size it is shown.
#pragma once

#include <memory>
#include <string>

#include "media/scene.hpp"
#include "viewer/clip_library.hpp"

namespace clipjury {

class StillPreview {
public:
    StillPreview(ClipLibrary& library, ClipFile file)
        : clip_(library.open(std::move(file), {}, ClipUse::poster)) {}

    // True if there is a new picture.
    bool refresh() {
        PicturePtr latest = clip_->picture({});
        if (!latest || latest == picture_) return false;
        picture_ = std::move(latest);
        return true;
    }
    void resize(Size box) { clip_->demand({.use = ClipUse::poster, .box = box}); }
    // Asks for that size, and gives what there is so far. Its picture is null at first.
    PictureDraw fitted(Rect area, const Presentation& shown = {}) {
        PictureDraw draw;
        if (picture_) {
            const Size kept = fit(shown.shape.value_or(picture_->display), area.size());
            draw = presented_at(picture_, shown, centred(kept, area), area);
        }
        resize(picture_ && shown.shape ? draw.place.size() : area.size());
        return draw;
    }

    [[nodiscard]] const PicturePtr& picture() const { return picture_; }
    [[nodiscard]] std::string error() const { return clip_->status().error; }

private:
    std::unique_ptr<ClipFeed> clip_;
    PicturePtr picture_;
};

}  // namespace clipjury
