// The viewer's state, as view data for the panels and pictures for the renderer.
#include <fmt/core.h>

#include "app/viewer.hpp"
#include "scoring/trial_state.hpp"

namespace clipjury {

ui::PaneView Viewer::pane_view(const ViewState::Slot& slot, const ViewerHost& host) const {
    ui::PaneView pane{.index = slot.clip, .area = slot.area};
    if (slot.pinned) {
        const bool reference = view_.pinned == Pinned::reference;
        pane.caption = reference ? "Reference image"
                                 : fmt::format("First frame of {}", pane_letter(slot.clip));
        if (pinned_ && pinned_->picture())
            pane.picture = view_.zoom.place(pinned_->picture()->display, slot.area);
        if (pinned_ && !pinned_->error().empty())
            pane.error = fmt::format("It cannot be shown: {}.", pinned_->error());
        return pane;
    }
    const Player::Track& track = player_.tracks()[slot.clip];
    pane.letter = pane_letter(slot.clip);
    pane.focused = slot.clip == host.focus();
    if (track.picture) {
        pane.picture = view_.zoom.place(track.picture->display, slot.area);
        if (player_.shown()->ended(slot.clip)) pane.tags.emplace_back("ended");
        if (track.status.damaged) pane.tags.emplace_back("file cut short or damaged");
        if (setup_.scoring && setup_.sound && track.status.sound &&
            !track.status.sound->audible()) {
            pane.tags.emplace_back("silent");
        }
    } else {
        pane.error =
            fmt::format("Clip {} cannot be shown: {}.{}", pane.letter, track.status.error,
                        setup_.scoring ? " Score the others. It comes back in a later sitting, "
                                         "once the study's organiser has mended it."
                                       : "");
    }
    for (const Mark& mark : host.marks(slot.clip)) {
        if (player_.shown()->motion() == Motion::playing ||
            mark.frame != player_.shown()->frame(slot.clip))
            continue;
        pane.marked = true;
        pane.note = mark.note;
        pane.box = mark.box;
    }
    for (const Lead& lead : leads_of(slot.clip)) {
        if (player_.shown()->motion() != Motion::playing &&
            lead.frame == player_.shown()->frame(slot.clip)) {
            pane.tags.push_back(lead.label);
            break;
        }
    }
    host.describe(pane);
    if (view_.overlaid()) {
        const char rival = pane_letter(view_.rival(slot.clip, player_.tracks().size()));
        pane.tags.push_back(view_.mode == ViewMode::wipe
                                ? fmt::format("{} left, {} right", pane.letter, rival)
                                : fmt::format("difference from {}, × {}", rival, difference_gain));
    }
    return pane;
}

ui::TimelineView Viewer::timeline_view(const ViewerHost& host) const {
    ui::TimelineView view{.transport = player_.shown()};
    if (view.transport == nullptr) return view;
    const Stops& stops = view.transport->stops();
    const Player::Track& focused = player_.tracks()[host.focus()];
    const FrameTimes& times = stops.clips()[host.focus()];
    const Frame last{times.frames() - 1};
    for (const auto& [from, to] : focused.clip->held()) {
        if (from <= last)
            view.decoded.push_back({from == Frame{} ? Time{} : times.start(from),
                                    to >= last ? stops.end() : times.end(to)});
    }
    for (std::size_t pane = 0; pane < player_.tracks().size(); ++pane) {
        for (const Mark& mark : host.marks(pane)) {
            (pane == host.focus() ? view.marks : view.other_marks)
                .push_back(stops.start(stops.first_showing(pane, mark.frame)));
        }
    }
    for (const Lead& lead : suspects_of(host.focus())) view.suspects.push_back(lead.time);
    for (const Lead& lead : onsets_of(host.focus())) view.onsets.push_back(lead.time);
    if (const auto& sound = focused.status.sound; sound && sound->audible()) {
        view.envelope = sound->envelope;
        view.envelope_step = Sound::envelope_step;
        view.sound_offset = times.start({});
        view.sound_peak = sound->peak;
    }
    return view;
}

void Viewer::draw(ui::Painter& painter, Scene& scene, const ViewerHost& host,
                  std::vector<ui::TimeSpan> seen) {
    ui::StageView stage{.area = layout().stage};
    drawn_.clear();
    const Transport* shown = player_.shown();
    if (shown == nullptr && waiting_said_) stage.waiting = "Opening the clips…";
    const auto picture_in = [&](const PicturePtr& picture, Rect area) {
        return PictureDraw{picture, view_.zoom.place(picture->display, area), area, setup_.masks};
    };
    for (const ViewState::Slot& slot :
         shown != nullptr ? slots(host.focus()) : std::vector<ViewState::Slot>{}) {
        stage.panes.push_back(pane_view(slot, host));
        const PicturePtr picture = !slot.pinned ? player_.tracks()[slot.clip].picture
                                   : pinned_    ? pinned_->picture()
                                                : nullptr;
        if (!picture) continue;
        PictureDraw draw = picture_in(picture, slot.area);
        const PicturePtr rival =
            view_.overlaid()
                ? player_.tracks()[view_.rival(slot.clip, player_.tracks().size())].picture
                : nullptr;
        if (rival && view_.mode == ViewMode::difference) {
            scene.difference.emplace(draw, picture_in(rival, slot.area));
            continue;
        }
        if (rival) {
            PictureDraw& right = scene.pictures.emplace_back(picture_in(rival, slot.area));
            draw.visible = ui::cut_left(right.visible, nearest(view_.wipe * slot.area.width));
            stage.wipe_x = right.visible.x;
        } else if (!slot.pinned && shown->motion() != Motion::playing) {
            drawn_.emplace_back(slot.clip, shown->frame(slot.clip));
        }
        scene.pictures.push_back(std::move(draw));
    }
    ui::draw_stage(painter, stage);
    ui::TimelineView timeline = timeline_view(host);
    timeline.seen = std::move(seen);
    ui::draw_timeline(painter, layout().timeline, timeline);
}

void Viewer::draw_controls(ui::Painter& painter) const {
    constexpr std::array modes{"Grid", "Solo", "Wipe", "Difference"};
    const bool decoding = waiting_said_ && player_.shown() != nullptr && services_.notice.empty();
    ui::draw_controls(
        painter, layout().controls,
        {.transport = player_.shown(),
         .mode = view_.pinned != Pinned::nothing ? "Pinned"
                                                 : modes.at(static_cast<std::size_t>(view_.mode)),
         .zoom = view_.zoom.fits() ? "" : fmt::format("{:.1f}×", view_.zoom.scale),
         .muted = services_.sound.muted,
         .no_speaker = services_.sound.missing(),
         .notice = decoding ? "Decoding…" : services_.notice,
         .note = note_ ? &*note_ : nullptr});
}

}  // namespace clipjury
