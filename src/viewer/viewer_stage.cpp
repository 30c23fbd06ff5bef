// Where the viewer's pictures go, and what of them reached the screen.
#include <algorithm>

#include "core/crop.hpp"
#include "viewer/viewer.hpp"

namespace clipjury {
namespace {

Size part_of(Size whole, Region part) {
    return {std::max(1, nearest(whole.width * part.width)),
            std::max(1, nearest(whole.height * part.height))};
}

Size whole_of(Size size, Region part) {
    return {nearest(size.width / part.width), nearest(size.height / part.height)};
}

}  // namespace

Region Viewer::crop_of(Size display) const {
    const std::vector<Size>& peers = player_.peer_shapes();
    return setup_.crop && !peers.empty() ? crop_to(display, common_aspect(peers))
                                         : Region{0, 0, 1, 1};
}

std::vector<Size> Viewer::shapes() const {
    std::vector<Size> shapes;
    shapes.reserve(player_.tracks().size());
    for (const Player::Track& track : player_.tracks()) {
        const Size display = track.status.display.area() > 0 ? track.status.display : Size{16, 9};
        shapes.push_back(part_of(display, crop_of(display)));
    }
    return shapes;
}

std::vector<ViewState::Slot> Viewer::slots(std::size_t focus) const {
    return view_.slots(shapes(), focus, room_.area, room_.spacing);
}

std::vector<Size> Viewer::boxes(Size pane) const {
    std::vector<Size> boxes(player_.tracks().size(), view_.zoom.box(pane));
    if (!setup_.crop) return boxes;
    const std::vector<Size> cropped = shapes();
    for (std::size_t clip = 0; clip < boxes.size(); ++clip) {
        const Size display = player_.tracks()[clip].status.display;
        if (display.area() > 0)
            boxes[clip] = whole_of(fit(cropped[clip], boxes[clip]), crop_of(display));
    }
    return boxes;
}

PictureDraw Viewer::placed(const PicturePtr& picture, Rect pane) const {
    const Region crop = crop_of(picture->display);
    const Rect kept = view_.zoom.place(part_of(picture->display, crop), pane);
    return {picture, centred(whole_of(kept.size(), crop), kept),
            setup_.crop ? intersect(kept, pane) : pane, setup_.masks};
}

Stage Viewer::stage(std::size_t focus) const {
    Stage stage;
    if (player_.shown() == nullptr) return stage;
    const std::vector<Player::Track>& tracks = player_.tracks();
    for (const ViewState::Slot& slot : slots(focus)) {
        StagePane& pane = stage.panes.emplace_back(slot.clip, slot.pinned, slot.area);
        const PicturePtr picture = !slot.pinned ? tracks[slot.clip].picture
                                   : pinned_    ? pinned_->picture()
                                                : nullptr;
        if (!picture) continue;
        PictureDraw draw = placed(picture, slot.area);
        pane.picture = draw.place;
        pane.visible = intersect(draw.place, draw.visible);
        const PicturePtr rival =
            view_.overlaid() ? tracks[view_.rival(slot.clip, tracks.size())].picture : nullptr;
        if (rival && view_.mode == ViewMode::difference) {
            stage.scene.difference.emplace(draw, placed(rival, slot.area));
            continue;
        }
        if (rival) {
            const Rect area = slot.area;
            const int left = nearest(view_.wipe * area.width);
            PictureDraw& right = stage.scene.pictures.emplace_back(placed(rival, area));
            right.visible =
                intersect(right.visible, {area.x + left, area.y, area.width - left, area.height});
            draw.visible = intersect(draw.visible, {area.x, area.y, left, area.height});
            stage.wipe_x = area.x + left;
        }
        stage.scene.pictures.push_back(std::move(draw));
    }
    return stage;
}

OnScreen Viewer::presented(std::size_t focus) {
    drawn_at_ = playback_.clock();
    filling_ = playback_.clips.busy();
    playback_.spare_time.hold(filling_);
    OnScreen shown;
    const Transport* transport = player_.shown();
    if (transport == nullptr) return shown;
    for (const ViewState::Slot& slot : slots(focus)) {
        if (slot.pinned || !player_.tracks()[slot.clip].picture) continue;
        shown.clips.push_back(slot.clip);
        if (!view_.overlaid() && transport->motion() != Motion::playing)
            shown.still_frames.emplace_back(slot.clip, transport->frame(slot.clip));
    }
    if (player_.caught_up()) {
        on_screen_ = presented_once_ = true;
        stepping_ = false;
    }
    return shown;
}

void Viewer::zoom_by(double factor, const StagePane& pane, double x, double y) {
    view_.zoom.scale_about(factor, x, y, shapes()[pane.clip], pane.area);
}

void Viewer::pan(double dx, double dy, const StagePane& pane) {
    view_.zoom.pan(dx, dy, shapes()[pane.clip], pane.area);
}

void Viewer::zoom_to_actual_size(const StagePane& pane) {
    const std::vector<Size> sizes = shapes();
    // How far one clip grows would give away its size, so a blind view goes by the largest.
    view_.zoom.actual_size(
        setup_.blind ? std::ranges::max(sizes, {}, &Size::area) : sizes[pane.clip],
        pane.area.size());
}

}  // namespace clipjury
