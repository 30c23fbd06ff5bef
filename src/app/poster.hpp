// A clip's first frame, or an image, kept at whatever size it is drawn.
#pragma once

#include "app/screen.hpp"

namespace clipjury {

class Poster {
public:
    Poster(FrameCache& cache, ClipFile file)
        : clip_(cache.open(std::move(file), {}, ClipUse::poster)) {}

    void resize(Size box) { clip_->demand({.use = ClipUse::poster, .box = box}); }
    // True if there is a new picture.
    bool refresh() {
        PicturePtr latest = clip_->picture({});
        if (!latest || latest == picture_) return false;
        picture_ = std::move(latest);
        return true;
    }
    void draw(Scene& scene, Rect area, const std::vector<Region>& masks) {
        resize(area.size());
        if (picture_)
            scene.pictures.push_back(
                {picture_, centred(fit(picture_->display, area.size()), area), area, masks});
    }
    [[nodiscard]] const PicturePtr& picture() const { return picture_; }
    [[nodiscard]] std::string error() const { return clip_->status().error; }

private:
    std::unique_ptr<CachedClip> clip_;
    PicturePtr picture_;
};

}  // namespace clipjury
