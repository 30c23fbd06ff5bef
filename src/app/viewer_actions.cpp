// What the viewer does for each command.
#include <algorithm>

#include "app/viewer.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

using ui::Command;

constexpr int leap_stops = 10;
constexpr double zoom_notch = 1.25;

bool is_jump(Command command) {
    using enum Command;
    return command == first_stop || command == last_stop || command == scrub || command == play ||
           command == pause || command == back;
}

// The part of the picture that the pane shows.
Region region_in_view(Rect picture, Rect pane) {
    const Rect part = intersect(picture, pane);
    const double width = picture.width;
    const double height = picture.height;
    return {(part.x - picture.x) / width, (part.y - picture.y) / height, part.width / width,
            part.height / height};
}

}  // namespace

bool Viewer::accepts(const ui::Action& action) const {
    if (player_.shown() == nullptr) return action.command == Command::back;
    // A jump may give up on a far frame. Anything else is about the frame that was asked for.
    const bool playing = player_.target().motion() == Motion::playing;
    if (playing || (is_jump(action.command) && !stepping_)) return true;
    return on_screen_ && player_.caught_up();
}

void Viewer::handle(const ui::Action& action, ViewerHost& host) {
    if (!player_.opened()) return;
    if (note_ || (!move(action, host) && !look(action, host))) annotate(action, host);
}

bool Viewer::move(const ui::Action& action, const ViewerHost& host) {
    Transport& transport = player_.target();
    const Transport before = transport;
    // A pause is on the frame that the user can see, not on one that is still being decoded.
    if (transport.motion() == Motion::playing && !player_.caught_up())
        transport.follow(player_.shown()->position());
    switch (action.command) {
        case Command::step_back: transport.step(-1); break;
        case Command::step_forward: transport.step(1); break;
        case Command::leap_back: transport.step(-leap_stops); break;
        case Command::leap_forward: transport.step(leap_stops); break;
        case Command::first_stop: transport.go_to({}); break;
        case Command::last_stop: transport.go_to(transport.stops().last()); break;
        case Command::scrub: transport.step(action.value - transport.stop().value); break;
        case Command::play: transport.toggle_play(); break;
        case Command::pause: transport.pause(); break;
        case Command::shuttle_back: transport.shuttle(true); break;
        case Command::shuttle_forward: transport.shuttle(false); break;
        case Command::slower: transport.change_speed(false); break;
        case Command::faster: transport.change_speed(true); break;
        case Command::inspect: transport.toggle_inspect(); break;
        case Command::loop_in: transport.toggle_loop_in(); break;
        case Command::loop_out: transport.toggle_loop_out(); break;
        case Command::earlier: player_.shift(host.focus(), -1); break;
        case Command::later: player_.shift(host.focus(), 1); break;
        case Command::next_lead: jump_to_lead(host.focus(), true); break;
        case Command::previous_lead: jump_to_lead(host.focus(), false); break;
        default: transport = before; return false;
    }
    stepping_ = action.command == Command::step_back || action.command == Command::step_forward;
    on_screen_ = false;
    services_.spare_time.hold(true);
    clock_ = services_.clock();
    if (transport.motion() == Motion::playing) view_.enlarged.clear();
    return true;
}

bool Viewer::look(const ui::Action& action, ViewerHost& host) {
    const std::size_t count = player_.tracks().size();
    const bool pointed = action.command == Command::zoom_at || action.command == Command::pan;
    const std::size_t clip = pointed ? static_cast<std::size_t>(action.value) : host.focus();
    const std::vector<Size> sizes = shapes();
    const Size shape = sizes[clip];
    Rect pane;
    for (const ViewState::Slot& slot : slots(host.focus())) {
        if (slot.clip == clip &&
            (pane.empty() || !pointed || slot.area.contains(action.at.x, action.at.y)))
            pane = slot.area;
    }
    if (pane.empty()) return true;  // The pointer's pane has left the stage since.
    const auto zoom_by = [&](double factor) {
        view_.zoom.scale_about(factor, pane.x + pane.width / 2.0, pane.y + pane.height / 2.0, shape,
                               pane);
    };
    const double stride = pane.height / 6.0;
    switch (action.command) {
        case Command::focus_next: host.focus_on((clip + 1) % count); break;
        case Command::focus_previous: host.focus_on((clip + count - 1) % count); break;
        case Command::select: host.focus_on(static_cast<std::size_t>(action.value)); break;
        case Command::next_view: view_.next_mode(clip, count); break;
        case Command::pin: view_.next_pin(setup_.reference.has_value()); break;
        case Command::zoom_in: zoom_by(zoom_notch); break;
        case Command::zoom_out: zoom_by(1 / zoom_notch); break;
        case Command::zoom_at:
            view_.zoom.scale_about(std::pow(zoom_notch, action.at.width), action.at.x, action.at.y,
                                   shape, pane);
            break;
        case Command::fit: view_.zoom = {}; break;
        case Command::actual_size:
            // How far one clip grows would give away its size, so a blind view goes by the largest.
            view_.zoom.actual_size(
                setup_.scoring ? std::ranges::max(sizes, {}, &Size::area) : shape, pane.size());
            break;
        case Command::pan: view_.zoom.pan(action.at.x, action.at.y, shape, pane); break;
        case Command::pan_left: view_.zoom.pan(stride, 0, shape, pane); break;
        case Command::pan_right: view_.zoom.pan(-stride, 0, shape, pane); break;
        case Command::pan_up: view_.zoom.pan(0, stride, shape, pane); break;
        case Command::pan_down: view_.zoom.pan(0, -stride, shape, pane); break;
        case Command::wipe_left: view_.wipe = std::max(view_.wipe - 0.05, 0.0); break;
        case Command::wipe_right: view_.wipe = std::min(view_.wipe + 0.05, 1.0); break;
        case Command::wipe_to: view_.wipe = std::clamp(action.at.x, 0.0, 1.0); break;
        case Command::mute: services_.sound.muted = !services_.sound.muted; break;
        case Command::box_view:
            annotate({Command::box, static_cast<int>(clip),
                      region_in_view(view_.zoom.place(shape, pane), pane)},
                     host);
            break;
        default: return false;
    }
    return true;
}

void Viewer::annotate(const ui::Action& action, ViewerHost& host) {
    const Command command = action.command;
    if (!note_ && (command == Command::previous_mark || command == Command::next_mark)) {
        return jump_to_mark(host, command == Command::next_mark);
    }
    const bool marks =
        note_ ? command == Command::confirm || command == Command::back
              : command == Command::mark || command == Command::note || command == Command::box;
    const std::size_t pane = host.focus();
    if (!marks || !player_.tracks()[pane].readable()) return;
    if (!note_) {
        const Frame seen = player_.shown()->frame(pane);
        Transport& transport = player_.target();
        if (transport.motion() != Motion::paused)
            transport.go_to(transport.stops().first_showing(pane, seen));
    }
    const Frame frame = player_.target().frame(pane);
    const std::vector<Mark> all = host.marks(pane);
    const auto existing = std::ranges::find(all, frame, &Mark::frame);
    Mark mark = existing != all.end() ? *existing : Mark{.frame = frame};
    switch (command) {
        case Command::note: note_.emplace(mark.note); return;
        case Command::back: note_.reset(); return;
        case Command::confirm: mark.note = trim(note_->text()); break;
        case Command::box: mark.box = action.at; break;
        default:
            if (existing != all.end()) return host.remove_mark(pane, frame);
    }
    host.set_mark(pane, mark);
    note_.reset();
}

void Viewer::jump_to_mark(ViewerHost& host, bool forwards) {
    Transport& transport = player_.target();
    std::vector<std::pair<Stop, std::size_t>> places;
    std::pair here(transport.stop(), host.focus());
    for (std::size_t pane = 0; pane < player_.tracks().size(); ++pane) {
        for (const Mark& mark : host.marks(pane)) {
            places.emplace_back(transport.stops().first_showing(pane, mark.frame), pane);
            if (pane == host.focus() && mark.frame == transport.frame(pane)) here = places.back();
        }
    }
    if (places.empty()) {
        services_.notice = "There are no marks yet. X marks a frame.";
        return;
    }
    std::ranges::sort(places);
    const auto after = std::ranges::upper_bound(places, here);
    const auto before = std::ranges::lower_bound(places, here);
    const auto [stop, pane] = forwards ? (after == places.end() ? places.front() : *after)
                                       : (before == places.begin() ? places.back() : *(before - 1));
    transport.go_to(stop);
    host.focus_on(pane);
}

}  // namespace clipjury
