#include "screens/viewing/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "ui/widgets.hpp"

namespace clipjury {
namespace {

using Tenths = std::chrono::duration<std::int64_t, std::deci>;

struct TimeScale {
    Rect track;
    Time length;
    bool by_tenths = false;

    [[nodiscard]] int x(Time time) const {
        return exact_x(by_tenths && time < length - rounding_slack
                           ? Time(std::chrono::floor<Tenths>(time + rounding_slack))
                           : time);
    }
    [[nodiscard]] int exact_x(Time time) const {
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

void draw_ruler(ui::Painter& painter, Rect row, const TimeScale& scale) {
    constexpr int ticks_to_a_label = 5;
    const double step = ruler_step(scale.length, row.width / painter.px(70));
    for (int tick = 0; tick * step / ticks_to_a_label <= to_seconds(scale.length); ++tick) {
        const double seconds = tick * step / ticks_to_a_label;
        const bool labelled = tick % ticks_to_a_label == 0;
        const int x = scale.exact_x(from_seconds(seconds));
        const int height = painter.px(labelled ? 11 : 3);
        painter.fill({x, row.bottom() - height, 1, height}, ui::ink::faint);
        if (!labelled) continue;
        const std::string label =
            step < 30 ? fmt::format("{:g}s", std::round(seconds * 100) / 100)
                      : fmt::format("{}:{:02}", nearest(seconds) / 60, nearest(seconds) % 60);
        const Rect room{x + painter.px(4), row.y, row.right() - x - painter.px(4),
                        row.height - painter.px(2)};
        if (painter.width_of(label, ui::Face::tiny) <= room.width)
            painter.text(room, label, ui::Face::tiny, ui::ink::dim);
    }
}

void draw_waveform(ui::Painter& painter, Rect row, const TimeScale& scale,
                   const TimelineView& view) {
    if (view.sound == nullptr) return;
    const std::span envelope = view.sound->envelope;
    const int pitch = painter.px(2);
    const auto index_at = [&](int x) {
        return std::clamp<std::ptrdiff_t>(
            (scale.time(x) - view.sound_offset) / Time(Sound::envelope_step), 0,
            std::ssize(envelope));
    };
    for (int x = row.x; x < row.right(); x += pitch) {
        const std::ptrdiff_t first = index_at(x);
        if (first == std::ssize(envelope) || scale.time(x + pitch) < view.sound_offset) continue;
        const auto levels =
            envelope.subspan(first, std::max<std::ptrdiff_t>(1, index_at(x + pitch) - first));
        const int half =
            nearest(std::sqrt(std::ranges::max(levels) / view.sound->peak) / 2.0 * row.height);
        painter.fill(
            {x, row.y + row.height / 2 - half, std::max(1, pitch - 1), std::max(1, 2 * half)},
            ui::ink::dim);
    }
}

void draw_pointers(ui::Painter& painter, Rect track, Rect well, const TimeScale& scale,
                   const TimelineView& view) {
    for (const Time time : view.onsets)
        painter.fill({scale.x(time), well.y, painter.px(1), well.height},
                     ui::faded(ui::ink::accent, 0.8));
    for (const Time time : view.suspects)
        painter.dot({scale.x(time) + 0.5, track.y + track.height / 2.0}, painter.px(2.5),
                    ui::ink::text);
    const auto flag = [&](Time time, ui::Ink ink) {
        const double x = scale.x(time);
        const double half = painter.px(5);
        painter.triangle({x - half, well.y + 1.6 * half}, {x, well.y + 0.0},
                         {x + half, well.y + 1.6 * half}, ink);
    };
    for (const Time time : view.other_marks) flag(time, ui::ink::faint);
    for (const Time time : view.marks) flag(time, ui::ink::accent);
}

// Where frames share a column, the lowest is drawn, so that no bad frame is lost.
void draw_curve(ui::Painter& painter, Rect plot, const TimeScale& scale, const FrameTimes& times,
                const Curve& curve, std::pair<double, double> range) {
    std::vector<ui::Point> points;
    Frame frame = curve.first;
    for (const double value : curve.values) {
        if (frame.value >= times.frames()) break;
        const double x = scale.exact_x((times.start(frame) + times.end(frame)) / 2);
        const double y =
            plot.bottom() -
            plot.height * std::min(1.0, (value - range.first) / (range.second - range.first));
        if (points.empty() || points.back().x != x) points.push_back({x, y});
        points.back().y = std::max(points.back().y, y);
        ++frame;
    }
    if (points.empty()) return;
    const ui::Ink ink = curve.lit ? ui::ink::accent : ui::ink::dim;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const ui::Point point : points) list.PathLineTo(ui::to_imgui(point));
    list.PathStroke(ink, 0, curve.lit ? painter.pxf(1.5) : 1);
    if (curve.lit) painter.dot(std::ranges::max(points, {}, &ui::Point::y), painter.px(3), ink);
}

void draw_lane(ui::Painter& painter, Rect area, const TimeScale& scale, const TimelineView& view) {
    Rect words = ui::cut_top(area, painter.px(22));
    painter.text_left(words, view.lane->title, ui::Face::label, ui::ink::accent);
    painter.text(words, view.lane->detail, ui::Face::tiny, ui::ink::soft);
    painter.backdrop(area, ui::shade::stage);
    double low = INFINITY;
    double high = -low;
    for (const Curve& curve : view.lane->curves) {
        for (const double value : curve.values) {
            if (std::isinf(value)) continue;
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    if (low < high) {
        Rect axis = ui::inset(area, painter.px(4), 0);
        for (const auto& [cut, value] :
             {std::pair(&ui::cut_top, high), std::pair(&ui::cut_bottom, low)}) {
            painter.text(cut(axis, painter.px(16)), fmt::format("{:.3g}", value), ui::Face::tiny,
                         ui::ink::dim, ui::Align::right);
        }
    }
    if (low > high) low = high = 0;
    // Identical frames stand clear above the best of the others.
    const std::pair range(low, high + std::max((high - low) / 8, 1e-6));
    for (const bool lit : {false, true}) {
        for (const Curve& curve : view.lane->curves) {
            if (curve.lit != lit) continue;
            draw_curve(painter, ui::inset(area, 0, painter.px(5)), scale,
                       view.transport->stops().clips()[curve.clip], curve, range);
        }
    }
}

void draw_playhead(ui::Painter& painter, Rect whole, const TimeScale& scale,
                   const TimelineView& view) {
    const Transport& transport = *view.transport;
    const Stops& stops = transport.stops();
    const Stop stop = transport.stop();
    const bool playing = transport.motion() == Motion::playing;
    // The band is the stop's own stretch of time, to set against the waveform.
    if (!playing && view.clock == ClockStyle::exact) {
        painter.fill(scale.bar({stops.start(stop), stops.position(stop)}, whole),
                     ui::faded(ui::ink::text, 0.2));
    }
    const int head = playing ? scale.exact_x(transport.position()) : scale.x(stops.start(stop));
    painter.fill({head - painter.px(1), whole.y - painter.px(5), painter.px(2),
                  whole.height + painter.px(5)},
                 ui::ink::text);
}

void draw_hover(ui::Painter& painter, Rect well, int x, const std::string& time) {
    painter.fill({x, well.y, 1, well.height}, ui::ink::soft);
    const int width =
        painter.width_of(std::string(time.size(), '0'), ui::Face::tiny) + painter.px(6);
    const int gap = painter.px(6);
    const Rect label{x + width + gap < well.right() ? x + gap : x - width - gap, well.y + gap,
                     width, painter.px(19)};
    painter.fill(label, ui::ink::hover, painter.px(3));
    painter.figures(ui::inset(label, gap, 0), time, ui::Face::tiny, ui::ink::text);
}

}  // namespace

std::string timecode(Time time, ClockStyle style) {
    if (style != ClockStyle::exact) {
        const auto tenths = std::chrono::floor<Tenths>(time + rounding_slack).count();
        return fmt::format("{:02}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
    }
    const auto ms = std::chrono::round<std::chrono::milliseconds>(time).count();
    return fmt::format("{:02}:{:02}.{:03}", ms / 60'000, ms / 1000 % 60, ms % 1000);
}

double ruler_step(Time length, int most) {
    constexpr std::array steps{0.1,  0.25, 0.5,  1.0,   2.0,   5.0,
                               10.0, 30.0, 60.0, 120.0, 300.0, 600.0};
    const auto* found = std::ranges::lower_bound(steps, to_seconds(length) / std::max(1, most));
    return found == steps.end() ? steps.back() : *found;
}

TimelinePointer draw_timeline(ui::Painter& painter, Rect area, const TimelineView& view) {
    painter.backdrop(area, ui::shade::panel);
    if (view.transport == nullptr) return {};
    const Transport& transport = *view.transport;
    const Stops& stops = transport.stops();
    Rect well = ui::inset(area, painter.px(14), 0);
    const TimeScale scale{well, stops.end(), view.clock == ClockStyle::blind_one_model};
    if (view.lane) {
        Rect lane = ui::cut_top(well, painter.px(curve_lane_height));
        draw_lane(painter, lane, scale, view);
        ui::cut_top(lane, painter.px(27));
        draw_playhead(painter, lane, scale, view);
    }
    draw_ruler(painter, ui::cut_top(well, painter.px(19)), scale);
    const Rect whole = well;
    const Rect track = ui::cut_top(well, painter.px(8));
    ui::cut_top(well, painter.px(1));

    painter.backdrop(track, 40);
    for (const TimeSpan span : view.decoded) painter.backdrop(scale.bar(span, track), 68);
    for (const TimeSpan span : view.seen)
        painter.fill(scale.bar(span, track), ui::faded(ui::ink::accent, 0.65));
    painter.backdrop(well, ui::shade::stage);
    if (transport.has_loop_range()) {
        const Rect range = scale.bar({transport.loop_start(), transport.loop_end()}, whole);
        painter.backdrop(intersect(range, well), 44);
        painter.outline(range, ui::ink::soft, 1);
    }
    draw_waveform(painter, ui::inset(well, 0, painter.px(2)), scale, view);
    draw_pointers(painter, track, well, scale, view);
    draw_playhead(painter, whole, scale, view);

    ui::place_at(area);
    ImGui::InvisibleButton("timeline", ui::to_imgui(area.size()));
    const ImGuiIO& io = ImGui::GetIO();
    const bool held = ImGui::IsItemActive();
    const bool asks = ImGui::IsItemActivated() || ImGui::IsItemClicked(ImGuiMouseButton_Right) ||
                      (held && io.MouseDelta.x != 0);
    const Stop under = stops.at(scale.time(io.MousePos.x));
    const bool hovered = ImGui::IsItemHovered();
    if (held || hovered) draw_hover(painter, well, scale.x(stops.start(under)), view.label(under));
    if (ImGui::BeginPopupContextItem("timeline menu")) {
        using enum ui::Command;
        for (const ui::Command command : {loop_in, loop_out, mark, note, next_hint})
            ui::command_item(painter, command);
        ImGui::EndPopup();
    }
    return {asks ? std::optional(under) : std::nullopt,
            hovered && !held && !asks ? std::optional(under) : std::nullopt};
}

}  // namespace clipjury
