#include "ui/timeline.hpp"

#include <fmt/core.h>

namespace clipjury::ui {
namespace {

struct TimeScale {
    Rect track;
    Time length;

    [[nodiscard]] int x(Time time) const {
        return track.x +
               nearest(std::clamp(to_seconds(time) / to_seconds(length), 0.0, 1.0) * track.width);
    }
    [[nodiscard]] Time time(double x) const {
        return from_seconds(std::clamp((x - track.x) / track.width, 0.0, 1.0) * to_seconds(length));
    }
    [[nodiscard]] Rect bar(TimeSpan span, Rect row) const {
        return {x(span.from), row.y, std::max(1, x(span.to) - x(span.from)), row.height};
    }
};

void draw_waveform(Painter& painter, Rect row, const TimeScale& scale, const TimelineView& view) {
    if (view.envelope.empty()) return;
    const int pitch = painter.px(2);
    const auto index_at = [&](int x) {
        return std::clamp<std::ptrdiff_t>((scale.time(x) - view.sound_offset) / view.envelope_step,
                                          0, std::ssize(view.envelope));
    };
    for (int x = row.x; x < row.right(); x += pitch) {
        const std::ptrdiff_t first = index_at(x);
        if (first == std::ssize(view.envelope) || scale.time(x + pitch) < view.sound_offset)
            continue;
        const auto levels =
            view.envelope.subspan(first, std::max<std::ptrdiff_t>(1, index_at(x + pitch) - first));
        const int half =
            nearest(std::sqrt(std::ranges::max(levels) / view.sound_peak) / 2.0 * row.height);
        painter.fill(
            {x, row.y + row.height / 2 - half, std::max(1, pitch - 1), std::max(1, 2 * half)},
            ink::dim);
    }
}

void draw_flag(Painter& painter, int x, Rect row, Ink ink) {
    const double half = painter.px(4);
    const double top = row.y;
    painter.triangle({x - half, top}, {x + half, top}, {static_cast<double>(x), top + row.height},
                     ink);
}

void draw_icon(Painter& painter, Rect& row, Command command, bool playing) {
    const Rect area = cut_left(row, row.height + painter.px(2));
    if (painter.hot_spot(area, command)) painter.fill(area, ink::hover, painter.px(4));
    const double x = area.x + area.width / 2.0;
    const double y = area.y + area.height / 2.0;
    const double r = painter.px(command == Command::play ? 6 : 4.5);
    const auto bar = [&](double at, double width) {
        painter.fill({nearest(at - width / 2), nearest(y - r), nearest(width), nearest(2 * r)},
                     ink::soft);
    };
    if (command == Command::step_back) {
        painter.triangle({x + r, y - r}, {x + r, y + r}, {x - r / 2, y}, ink::soft);
        bar(x - r, r / 2.5);
    } else if (command == Command::step_forward) {
        painter.triangle({x - r, y + r}, {x - r, y - r}, {x + r / 2, y}, ink::soft);
        bar(x + r, r / 2.5);
    } else if (playing) {
        bar(x - r / 2, r / 2);
        bar(x + r / 2, r / 2);
    } else {
        painter.triangle({x - r * 0.7, y + r}, {x - r * 0.7, y - r}, {x + r, y}, ink::text);
    }
}

std::string motion_label(const Transport& transport) {
    if (transport.motion() == Motion::inspecting) return "inspecting";
    const bool reversed = transport.motion() == Motion::playing && transport.backwards();
    if (transport.speed() == 1 && !reversed) return {};
    return fmt::format("{}{}×", reversed ? "−" : "", transport.speed());
}

}  // namespace

std::string timecode(Time time) {
    const auto ms = std::chrono::round<std::chrono::milliseconds>(time).count();
    return fmt::format("{:02}:{:02}.{:03}", ms / 60'000, ms / 1000 % 60, ms % 1000);
}

void draw_timeline(Painter& painter, Rect area, const TimelineView& view) {
    painter.backdrop(area, shade::panel);
    if (view.transport == nullptr) return;
    const Transport& transport = *view.transport;
    const Stops& stops = transport.stops();
    Rect rest = inset(area, painter.px(14), 0);
    const TimeScale scale{rest, stops.end()};
    cut_top(rest, painter.px(3));
    const Rect flags = cut_top(rest, painter.px(7));
    const Rect whole = rest;
    const Rect track = cut_top(rest, painter.px(8));
    cut_top(rest, painter.px(2));

    painter.backdrop(track, 40);
    for (const TimeSpan span : view.decoded) painter.backdrop(scale.bar(span, track), 68);
    for (const TimeSpan span : view.seen)
        painter.fill(scale.bar(span, track), faded(ink::accent, 0.65));
    painter.backdrop(rest, shade::stage);
    if (transport.has_loop_range()) {
        const Rect range = scale.bar({transport.loop_start(), transport.loop_end()}, whole);
        painter.backdrop(intersect(range, rest), 44);
        painter.outline(range, ink::soft, 1);
    }
    draw_waveform(painter, inset(rest, 0, painter.px(2)), scale, view);
    for (const Time time : view.onsets)
        painter.fill({scale.x(time), rest.y, painter.px(1), rest.height}, faded(ink::accent, 0.8));
    for (const Time time : view.suspects) {
        painter.dot({scale.x(time) + 0.5, flags.y + flags.height / 2.0}, painter.px(2.5),
                    ink::soft);
    }
    for (const Time time : view.other_marks) draw_flag(painter, scale.x(time), flags, ink::faint);
    for (const Time time : view.marks) draw_flag(painter, scale.x(time), flags, ink::accent);

    // The band is the stop's own stretch of time, to set against the waveform.
    const Stop stop = transport.stop();
    const bool playing = transport.motion() == Motion::playing;
    if (!playing)
        painter.fill(scale.bar({stops.start(stop), stops.position(stop)}, whole),
                     faded(ink::text, 0.2));
    const int head = scale.x(playing ? transport.position() : stops.start(stop));
    painter.fill({head - painter.px(1), whole.y - painter.px(2), painter.px(2),
                  whole.height + painter.px(2)},
                 ink::text);

    const Touch pointer = painter.touch(area);
    if (!pointer.hovered && !pointer.held) return;
    const Stop under = stops.at(scale.time(pointer.x));
    if (pointer.pressed || (pointer.held && pointer.moved_x != 0)) {
        painter.actions.push_back({Command::scrub, under.value});
    }
    const int x = scale.x(stops.start(under));
    painter.fill({x, whole.y, 1, whole.height}, ink::soft);
    const int width = painter.width_of("00:00.000", Face::tiny) + painter.px(14);
    const Rect label{
        x + width + painter.px(6) < rest.right() ? x + painter.px(6) : x - width - painter.px(6),
        rest.y + painter.px(8), width, painter.px(19)};
    painter.fill(label, ink::hover, painter.px(3));
    painter.figures(inset(label, painter.px(5), 0), timecode(stops.start(under)), Face::tiny,
                    ink::text);
}

void draw_controls(Painter& painter, Rect area, const ControlsView& view) {
    painter.backdrop(area, shade::panel);
    Rect row = inset(area, painter.px(10), painter.px(6));
    if (view.note != nullptr) {
        cut_left(row, painter.px(4));
        painter.text_left(row, "Note", Face::strong, ink::text);
        painter.button(row, Command::back, "Cancel", false, Align::right);
        painter.button(row, Command::confirm, "Save", true, Align::right);
        return painter.text_box(row, *view.note);
    }
    if (const Transport* transport = view.transport) {
        const bool moving = transport->motion() != Motion::paused;
        for (const Command command : {Command::step_back, Command::play, Command::step_forward}) {
            draw_icon(painter, row, command, moving);
        }
        cut_left(row, painter.px(10));
        const Stops& stops = transport->stops();
        const std::string time = timecode(stops.start(transport->stop()));
        cut_left(row, painter.figures(row, time, Face::strong, ink::text) + painter.px(14));
        const auto counter = [&](int step) {
            return fmt::format("step {} / {}", step, stops.count());
        };
        painter.figures(row, counter(transport->stop().value + 1), Face::small, ink::soft);
        cut_left(row, painter.width_of(counter(stops.count()), Face::small) + painter.px(24));
        painter.text_left(row, motion_label(*transport), Face::label, ink::accent, 14);
    }
    // A notice may need all the room that there is.
    if (!view.notice.empty()) {
        painter.notice(row, view.notice);
        return;
    }
    painter.button(row, Command::help, "Keys", false, Align::right);
    const char* sound = view.no_speaker ? "No sound device" : view.muted ? "Muted" : "Sound";
    painter.button(row, Command::mute, sound, view.muted, Align::right);
    painter.button(row, view.zoom.empty() ? Command::actual_size : Command::fit,
                   view.zoom.empty() ? "1:1" : view.zoom, false, Align::right);
    painter.button(row, Command::next_view, view.mode, false, Align::right);
    painter.button(row, Command::inspect, "Inspect", false, Align::right);
    painter.button(row, Command::mark, "Mark", false, Align::right);
    painter.text(row, painter.hint, Face::tiny, ink::dim);
}

}  // namespace clipjury::ui
