// Where the viewer's pictures go, and what of them reached the screen.
#include <algorithm>

#include "viewer/viewer.hpp"

namespace clipjury {

std::vector<Size> Viewer::shapes() const {
    std::vector<Size> shapes;
    shapes.reserve(player_.tracks().size());
    for (const Player::Track& track : player_.tracks()) {
        const Size display = track.status.display.area() > 0 ? track.status.display : Size{16, 9};
        shapes.push_back(setup_.presentation.shape.value_or(display));
    }
    return shapes;
}

std::vector<ViewState::Slot> Viewer::slots(std::size_t focus) const {
    return view_.slots(shapes(), focus, room_.area, room_.spacing);
}

Size Viewer::whole_box(std::size_t clip, Size box) const {
    const std::optional<Size>& common = setup_.presentation.shape;
    const Size display = player_.tracks()[clip].status.display;
    if (!common || display.area() == 0) return box;
    return setup_.presentation.whole_around(display, centred(fit(*common, box), {})).size();
}

std::vector<Size> Viewer::boxes(Size pane) const {
    std::vector<Size> boxes(player_.tracks().size());
    for (std::size_t clip = 0; clip < boxes.size(); ++clip)
        boxes[clip] = whole_box(clip, view_.zoom.box(pane));
    return boxes;
}

PictureDraw Viewer::placed(const PicturePtr& picture, Rect pane, const Zoom& zoom,
                           bool cropped) const {
    Presentation shown = setup_.presentation;
    if (!cropped) shown.shape.reset();
    PictureDraw draw = presented_at(picture, shown,
                                    zoom.place(shown.shape.value_or(picture->display), pane), pane);
    draw.adjustment = view_.adjustment;
    return draw;
}

// `draw` is the focused clip's, in the stage's one pane.
void Viewer::overlay(Stage& stage, PictureDraw draw) const {
    const Rect area = stage.panes.back().area;
    const std::size_t rival = view_.rival(stage.panes.back().clip, player_.tracks().size());
    if (!pane_picture(rival)) {
        stage.scene.pictures.push_back(std::move(draw));
        return;
    }
    PictureDraw other = placed(pane_picture(rival), area, view_.zoom);
    stage.rival = StagePane{rival, false, area, other.place, intersect(other.place, other.visible)};
    if (view_.mode == ViewMode::difference) {
        stage.scene.difference = DifferenceDraw{std::move(draw), std::move(other), view_.gain};
        return;
    }
    if (view_.mode == ViewMode::onion) {
        draw.opacity = view_.wipe;
    } else {
        const int left = nearest(view_.wipe * area.width);
        other.visible =
            intersect(other.visible, {area.x + left, area.y, area.width - left, area.height});
        draw.visible = intersect(draw.visible, {area.x, area.y, left, area.height});
        stage.wipe_x = area.x + left;
    }
    stage.scene.pictures = {std::move(other), std::move(draw)};
}

Stage Viewer::stage(std::size_t focus) const {
    Stage stage;
    if (player_.shown() == nullptr) return stage;
    for (const ViewState::Slot& slot : slots(focus)) {
        StagePane& pane = stage.panes.emplace_back(slot.clip, slot.pinned, slot.area);
        const PicturePtr picture = !slot.pinned ? pane_picture(slot.clip)
                                   : pinned_    ? pinned_->picture()
                                                : nullptr;
        if (!picture) continue;
        PictureDraw draw = placed(picture, slot.area, view_.zoom,
                                  !slot.pinned || view_.pinned != Pinned::reference);
        pane.picture = draw.place;
        pane.visible = intersect(draw.place, draw.visible);
        if (view_.overlaid()) {
            overlay(stage, std::move(draw));
        } else {
            stage.scene.pictures.push_back(std::move(draw));
        }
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
        if (view_.shows_plainly() && transport->motion() != Motion::playing &&
            player_.frame_sure(slot.clip))
            shown.still_frames.emplace_back(slot.clip, transport->frame(slot.clip));
    }
    if (player_.caught_up()) {
        on_screen_ = presented_once_ = true;
        player_.presented();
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
