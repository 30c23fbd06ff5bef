// The middle frames of the clips that a grid has in sight, decoded a few at a time and in reading
// order, so that a study of any size opens at once. The main thread only.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "study/study.hpp"
#include "viewer/clip_library.hpp"

namespace clipjury {

class GridThumbnails {
public:
    struct Thumbnail {
        PicturePtr picture;  // Null for a clip that cannot be read.
        Size box;            // That it was made for.
    };

    // Both must outlive it.
    GridThumbnails(ClipLibrary& library, const Study& study) : library_(library), study_(study) {}

    // Goes on with these clips, and gives up any others. True if there is a new thumbnail.
    bool update(const std::vector<ClipId>& in_sight, Size box);
    void stop() { opening_.clear(); }

    // Null until it is made.
    [[nodiscard]] const Thumbnail* find(ClipId clip) const;

private:
    ClipLibrary& library_;
    const Study& study_;
    std::map<ClipId, Thumbnail> made_;
    std::map<ClipId, std::unique_ptr<ClipFeed>> opening_;
};

}  // namespace clipjury
