// A clip's first frame, or an image, kept at whatever size it is shown.
#pragma once

#include <memory>
#include <string>

#include "core/crop.hpp"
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
    PictureDraw fitted(Rect area, const std::vector<Region>& masks = {}) {
        resize(area.size());
        if (!picture_) return {};
        return {picture_, centred(fit(picture_->display, area.size()), area), area, masks};
    }

    // The same, but cropped about its centre so that it covers all of the area.
    PictureDraw filling(Rect area, const std::vector<Region>& masks = {}) {
        if (!picture_) return fitted(area);
        const Region kept = crop_to(picture_->display, area.size().aspect());
        PictureDraw draw = fitted(
            centred({nearest(area.width / kept.width) + 1, nearest(area.height / kept.height) + 1},
                    area),
            masks);
        draw.visible = area;
        return draw;
    }

    [[nodiscard]] const PicturePtr& picture() const { return picture_; }
    [[nodiscard]] std::string error() const { return clip_->status().error; }

private:
    std::unique_ptr<ClipFeed> clip_;
    PicturePtr picture_;
};

}  // namespace clipjury
