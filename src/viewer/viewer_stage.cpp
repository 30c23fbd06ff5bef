// Where the viewer's pictures go, and what of them reached the screen.
#include <algorithm>

#include "core/crop.hpp"
#include "viewer/viewer.hpp"

namespace clipjury {
namespace {

// The size of the whole picture, whose crop has the size `kept`.
Size whole_of(Size display, Size kept) {
    const Region part = crop_to(display, kept.aspect());
    return {nearest(kept.width / part.width), nearest(kept.height / part.height)};
}

}  // namespace

std::optional<Size> Viewer::common_shape() const {
    const std::vector<Size>& peers = player_.peer_shapes();
    if (!setup_.crop || peers.empty()) return std::nullopt;
    const double aspect = common_aspect(peers);
    const Size largest = std::ranges::max(peers, {}, &Size::area);
    const double height = largest.height * crop_to(largest, aspect).height;
    return Size{std::max(1, nearest(height * aspect)), std::max(1, nearest(height))};
}

std::vector<Size> Viewer::shapes() const {
    std::vector<Size> shapes;
    shapes.reserve(player_.tracks().size());
    for (const Player::Track& track : player_.tracks()) {
        const Size display = track.status.display.area() > 0 ? track.status.display : Size{16, 9};
        shapes.push_back(common_shape().value_or(display));
    }
    return shapes;
}

std::vector<ViewState::Slot> Viewer::slots(std::size_t focus) const {
    return view_.slots(shapes(), focus, room_.area, room_.spacing);
}

std::vector<Size> Viewer::boxes(Size pane) const {
    std::vector<Size> boxes(player_.tracks().size(), view_.zoom.box(pane));
    const std::optional<Size> common = common_shape();
    for (std::size_t clip = 0; common && clip < boxes.size(); ++clip) {
        const Size display = player_.tracks()[clip].status.display;
        if (display.area() > 0) boxes[clip] = whole_of(display, fit(*common, boxes[clip]));
    }
    return boxes;
}

PictureDraw Viewer::placed(const PicturePtr& picture, Rect pane, bool cropped) const {
    const std::optional<Size> common = cropped ? common_shape() : std::nullopt;
    const Rect kept = view_.zoom.place(common.value_or(picture->display), pane);
    if (!common) return {picture, kept, pane, setup_.masks};
    return {picture, centred(whole_of(picture->display, kept.size()), kept), intersect(kept, pane),
            setup_.masks};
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
        PictureDraw draw =
            placed(picture, slot.area, !slot.pinned || view_.pinned != Pinned::reference);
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
