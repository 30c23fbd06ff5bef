// What the viewer's panel does for each command.
#include "screens/viewing/viewer_panel.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

using ui::Command;

constexpr int leap_stops = 10;
constexpr double key_zoom = 1.25;

// The part of the picture that the pane shows.
Region region_in_view(const StagePane& pane) {
    const double width = pane.picture.width;
    const double height = pane.picture.height;
    return {(pane.visible.x - pane.picture.x) / width, (pane.visible.y - pane.picture.y) / height,
            pane.visible.width / width, pane.visible.height / height};
}

}  // namespace

ViewerAreas ViewerAreas::of(const ui::Metrics& metrics, Rect area, bool curves) {
    ViewerAreas areas;
    areas.controls = ui::cut_bottom(area, metrics.px(38));
    areas.timeline =
        ui::cut_bottom(area, metrics.px(60) + (curves ? metrics.px(curve_lane_height) : 0));
    areas.stage = {ui::inset(area, metrics.px(10), metrics.px(6)), {metrics.px(8), metrics.px(26)}};
    return areas;
}

ViewerAreas ViewerPanel::areas(const ui::Metrics& metrics, Rect area) const {
    ViewerAreas areas = ViewerAreas::of(metrics, area, host_.has_curves());
    if (crowded()) areas.stage.spacing = {metrics.px(5), metrics.px(18)};
    return areas;
}

bool ViewerPanel::update(const ui::Metrics& metrics, Rect area) {
    return viewer_->update(areas(metrics, area).stage, host_.focus());
}

bool ViewerPanel::accepts(std::optional<Command> command) const {
    using enum Command;
    if (!command || command == back) return true;
    return viewer_->ready(command == first_stop || command == last_stop || command == play ||
                          command == pause);
}

std::optional<Outcome> ViewerPanel::handle(Command command) {
    if (const auto place = std::exchange(asking_fault_, {})) {
        if (command == Command::back) return Outcome{};
        if (command >= Command::fault_limb && command <= Command::fault_other) {
            const auto fault = static_cast<Fault>(std::to_underlying(command) -
                                                  std::to_underlying(Command::fault_limb));
            change_mark(*place, [&](Mark& mark) { mark.fault = fault; });
            return Outcome{};
        }
    }
    if (!showing()) return std::nullopt;
    viewer_->want_thumbnail(std::nullopt);  // It would cover what the key is about.
    if (move(command) || look(command)) return Outcome{};
    if (std::optional<Outcome> adjusted = adjust(command)) return adjusted;
    return annotate(command);
}

void ViewerPanel::go_to(Stop stop) {
    viewer_->move(MoveKind::jump,
                  [&](Transport& transport) { transport.step(stop - transport.stop()); });
}

bool ViewerPanel::move(Command command) {
    const auto jump = [&](auto change, auto... arguments) {
        viewer_->move(MoveKind::jump,
                      [&](Transport& transport) { (transport.*change)(arguments...); });
    };
    const auto step = [&](int by) {
        viewer_->move(MoveKind::step, [&](Transport& transport) { transport.step(by); });
    };
    switch (command) {
        case Command::step_back: step(-1); break;
        case Command::step_forward: step(1); break;
        case Command::leap_back: jump(&Transport::step, -leap_stops); break;
        case Command::leap_forward: jump(&Transport::step, leap_stops); break;
        case Command::first_stop: jump(&Transport::go_to, Stop{}); break;
        case Command::last_stop:
            jump(&Transport::go_to, viewer_->player().target().stops().last());
            break;
        case Command::play: jump(&Transport::toggle_play); break;
        case Command::pause: jump(&Transport::pause); break;
        case Command::shuttle_back: jump(&Transport::shuttle, true); break;
        case Command::shuttle_forward: jump(&Transport::shuttle, false); break;
        case Command::slower: jump(&Transport::change_speed, false); break;
        case Command::faster: jump(&Transport::change_speed, true); break;
        case Command::inspect: jump(&Transport::toggle_inspect); break;
        case Command::loop_in: jump(&Transport::toggle_loop_in); break;
        case Command::loop_out: jump(&Transport::toggle_loop_out); break;
        case Command::earlier: viewer_->shift(host_.focus(), -1); break;
        case Command::later: viewer_->shift(host_.focus(), 1); break;
        default: return false;
    }
    return true;
}

bool ViewerPanel::look(Command command) {
    ViewState& view = viewer_->view();
    const std::size_t count = viewer_->player().tracks().size();
    const std::size_t focus = host_.focus();
    const std::vector<StagePane> panes = viewer_->stage(focus).panes;
    const StagePane& pane = *std::ranges::find_if(
        panes, [&](const StagePane& one) { return one.clip == focus && !one.pinned; });
    const auto zoom_by = [&](double factor) {
        viewer_->zoom_by(factor, pane, pane.area.x + pane.area.width / 2.0,
                         pane.area.y + pane.area.height / 2.0);
    };
    const double stride = pane.area.height / 6.0;
    switch (command) {
        case Command::focus_next: host_.focus_on((focus + 1) % count); break;
        case Command::focus_previous: host_.focus_on((focus + count - 1) % count); break;
        case Command::next_view: view.next_mode(focus, count); break;
        case Command::pin: view.next_pin(viewer_->setup().reference.has_value()); break;
        case Command::zoom_in: zoom_by(key_zoom); break;
        case Command::zoom_out: zoom_by(1 / key_zoom); break;
        case Command::fit: view.zoom = {}; break;
        case Command::actual_size: viewer_->zoom_to_actual_size(pane); break;
        case Command::pan_left: viewer_->pan(stride, 0, pane); break;
        case Command::pan_right: viewer_->pan(-stride, 0, pane); break;
        case Command::pan_up: viewer_->pan(0, stride, pane); break;
        case Command::pan_down: viewer_->pan(0, -stride, pane); break;
        case Command::wipe_left: view.wipe = std::max(view.wipe - 0.05, 0.0); break;
        case Command::wipe_right: view.wipe = std::min(view.wipe + 0.05, 1.0); break;
        case Command::mute: viewer_->playback().sound.muted ^= true; break;
        case Command::box_view:
            if (!pane.picture.empty()) box(focus, region_in_view(pane));
            break;
        default: return false;
    }
    return true;
}

ViewerPanel::Place ViewerPanel::pause_here(std::size_t pane) {
    const Frame frame = viewer_->pause_on(pane);
    if (!viewer_->player().frame_sure(pane)) {
        fail("The clip's frames are still being counted. You can mark this one when that is done.");
    }
    return {pane, frame};
}

std::optional<Mark> ViewerPanel::mark_at(Place place) const {
    const std::vector<Mark> all = host_.marks(place.pane);
    const auto found = std::ranges::find(all, place.frame, &Mark::frame);
    return found != all.end() ? std::optional(*found) : std::nullopt;
}

void ViewerPanel::change_mark(Place place, const std::function<void(Mark&)>& change) {
    Mark mark = mark_at(place).value_or(Mark{.frame = place.frame});
    change(mark);
    host_.set_mark(place.pane, mark);
    if (viewer_->setup().blind && !mark.fault) asking_fault_ = place;
}

void ViewerPanel::box(std::size_t pane, Region region) {
    change_mark(pause_here(pane), [&](Mark& mark) { mark.box = region; });
}

std::optional<Outcome> ViewerPanel::annotate(Command command) {
    if (command == Command::previous_mark || command == Command::next_mark)
        return go_to_mark(command == Command::next_mark);
    if (command == Command::previous_hint || command == Command::next_hint)
        return go_to_hint(command == Command::next_hint);
    if (command != Command::mark && command != Command::note) return std::nullopt;
    if (!viewer_->player().tracks()[host_.focus()].readable()) return Outcome{};
    const Place place = pause_here(host_.focus());
    const std::optional<Mark> existing = mark_at(place);
    if (command == Command::note) {
        note_ = {place, existing ? existing->note : ""};
    } else if (existing) {
        host_.remove_mark(place.pane, place.frame);
    } else {
        change_mark(place, [](Mark& /*mark*/) {});
    }
    return Outcome{};
}

void ViewerPanel::finish_note(const ui::FieldResult& typed) {
    if (!note_) return;
    if (typed.text) note_->text = *typed.text;
    // If it cannot be stored, the field comes back with the words still in it, beside the reason.
    note_->focus = true;
    if (typed.text || typed.entered)
        change_mark(note_->place, [&](Mark& mark) { mark.note = trim(note_->text); });
    note_.reset();
}

Outcome ViewerPanel::go_to_mark(bool forwards) {
    const Transport& transport = viewer_->player().target();
    std::vector<std::pair<Stop, std::size_t>> places;
    std::pair here(transport.stop(), host_.focus());
    for (std::size_t pane = 0; pane < viewer_->player().tracks().size(); ++pane) {
        for (const Mark& mark : host_.marks(pane)) {
            places.emplace_back(transport.stops().first_showing(pane, mark.frame), pane);
            if (pane == host_.focus() && mark.frame == transport.frame(pane)) here = places.back();
        }
    }
    if (places.empty()) return say("There are no marks yet. X marks a frame.");
    std::ranges::sort(places);
    const auto after = std::ranges::upper_bound(places, here);
    const auto before = std::ranges::lower_bound(places, here);
    const auto [stop, pane] = forwards ? (after == places.end() ? places.front() : *after)
                                       : (before == places.begin() ? places.back() : *(before - 1));
    go_to(stop);
    host_.focus_on(pane);
    return {};
}

Outcome ViewerPanel::go_to_hint(bool forwards) {
    const std::size_t pane = host_.focus();
    const Transport& transport = viewer_->player().target();
    const std::optional<std::vector<Hint>> hints = viewer_->hints_of(pane);
    if (!hints) return say("Still looking for suspect frames in this clip.");
    const Hint* hint = hint_after(*hints, transport.frame(pane), forwards);
    if (hint == nullptr) {
        return say(viewer_->setup().suspects
                       ? "No frame of this clip stands out. Faults can still be there."
                       : "No start of a sound was found in this clip.");
    }
    go_to(transport.stops().first_showing(pane, hint->frame));
    return {};
}

}  // namespace clipjury
