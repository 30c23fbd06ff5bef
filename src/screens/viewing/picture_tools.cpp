#include "screens/viewing/picture_tools.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/pane_letter.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

constexpr ui::Ink tool_ground = ui::faded(ui::grey(12), 0.88);

// Within the picture, unless that leaves much of the pane free.
Rect room_on(const ui::Painter& painter, const StagePane& pane) {
    const bool fills = pane.visible.size().area() > pane.area.size().area() * 3 / 4;
    return ui::inset(fills ? pane.visible : pane.area, painter.px(6), painter.px(6));
}

void draw_flag(ui::Painter& painter, Rect room, const std::string& words) {
    const int padding = painter.px(7);
    const Rect flag{room.x, room.y,
                    std::min(room.width, painter.width_of(words, ui::Face::label) + 2 * padding),
                    painter.px(20)};
    painter.fill(flag, ui::ink::accent, painter.px(3));
    painter.text(ui::inset(flag, padding, 0), words, ui::Face::label, ui::ink::on_accent);
}

// A pixel's place would give a blind rater the clip's size, and its stored values the depth.
std::vector<std::string> readout_lines(const PixelValue& value, const Picture& picture,
                                       bool blind) {
    std::vector<std::string> lines{fmt::format("RGB  {}", fmt::join(value.shown, "  "))};
    if (blind) return lines;
    lines.push_back(fmt::format("{}-bit {}  {}{}", picture.bit_depth,
                                picture.colour.matrix == Matrix::rgb ? "RGB" : "YCbCr",
                                fmt::join(value.stored, "  "),
                                value.alpha ? fmt::format("  A {}", *value.alpha) : ""));
    lines.push_back(fmt::format("x {}  y {}", value.x, value.y));
    return lines;
}

// Each is drawn in a corner of `room`, and gives its height.
int draw_readout(ui::Painter& painter, Rect room, const std::vector<std::string>& lines,
                 std::optional<ui::Ink> swatch) {
    const int line = painter.px(16);
    const int padding = painter.px(6);
    const int side = swatch ? painter.px(12) : 0;
    int width = swatch ? painter.width_of(
                             lines.size() > 1 ? "8-bit YCbCr  000  000  000" : "RGB  000  000  000",
                             ui::Face::tiny)
                       : 0;
    // As wide as any values need, so that the box stands still while the pointer moves.
    for (std::string words : lines) {
        std::ranges::replace_if(words, [](char c) { return c >= '0' && c <= '9'; }, '0');
        width = std::max(width, painter.width_of(words, ui::Face::tiny));
    }
    Rect box = ui::cut_bottom(room, line * static_cast<int>(lines.size()) + padding);
    box.width = std::min(box.width, width + side + (swatch ? 3 : 2) * padding);
    painter.fill(box, tool_ground, painter.px(3));
    Rect inside = ui::inset(box, padding, padding / 2);
    if (swatch) painter.fill(ui::inset(ui::cut_left(inside, side), 0, padding / 2), *swatch);
    if (swatch) ui::cut_left(inside, padding);
    for (const std::string& words : lines) {
        painter.text(ui::cut_top(inside, line), words, ui::Face::tiny,
                     &words == lines.data() && swatch ? ui::ink::text : ui::ink::soft);
    }
    return box.height;
}

int draw_histogram(ui::Painter& painter, Rect room, int pane_width, const Histogram& histogram,
                   const std::string& title) {
    const int bins = static_cast<int>(Histogram::bins);
    const int padding = painter.px(5);
    const int pitch = std::clamp(pane_width / 3 / bins, 1, painter.px(3));
    Rect box = ui::cut_bottom(room, std::min(room.height, pitch * 24 + 2 * padding));
    box = ui::cut_right(box, pitch * bins + 2 * padding);
    painter.fill(box, tool_ground, painter.px(3));
    const Rect plot = ui::inset(box, padding, padding);
    // One scale for every pane. The root keeps thin tails in sight.
    constexpr double tallest_share = 0.16;
    constexpr std::array<ui::Ink, 3> primaries{0x0000A0, 0x00A000, 0xA00000};
    for (int bin = 0; bin < bins; ++bin) {
        std::array<std::pair<int, ui::Ink>, 3> bars;
        for (std::size_t i = 0; i < 3; ++i) {
            const double share = histogram.shares[i][static_cast<std::size_t>(bin)];
            bars[i] = {
                nearest(std::ceil(std::sqrt(std::min(1.0, share / tallest_share)) * plot.height)),
                primaries[i]};
        }
        std::ranges::sort(bars, std::greater{});
        for (ui::Ink ink = ui::grey(48); const auto& [height, primary] : bars) {
            ink += primary;  // Where channels overlap they add, as light does.
            painter.fill({plot.x + bin * pitch, plot.bottom() - height, pitch, height}, ink);
        }
    }
    painter.text({plot.x, plot.y, plot.width, painter.px(14)}, title, ui::Face::label,
                 ui::ink::text, ui::Align::right);
    return box.height;
}

void draw_crosshair(ui::Painter& painter, ui::Point at) {
    const int reach = painter.px(4);
    const Rect box{nearest(at.x) - reach, nearest(at.y) - reach, 2 * reach + 1, 2 * reach + 1};
    painter.outline(ui::inset(box, -1, -1), ui::grey(0), 1);
    painter.outline(box, ui::grey(255), 1);
}

void draw_numbers(ui::Painter& painter, const Viewer& viewer, const Stage& stage,
                  const StagePane& pane, std::optional<ui::Point> at) {
    const int gap = painter.px(6);
    Rect left = room_on(painter, pane);
    Rect right = left;
    std::vector<StagePane> layers{pane};
    if (stage.rival) layers.insert(layers.begin(), *stage.rival);
    for (const StagePane& layer : layers) {
        const std::string letter = stage.rival ? pane_letter(layer.clip) : "";
        if (const Histogram* histogram = viewer.histogram(layer.clip))
            ui::cut_bottom(
                right, draw_histogram(painter, right, pane.area.width, *histogram, letter) + gap);
        const auto value = at ? viewer.pixel_of(layer, at->x, at->y) : std::nullopt;
        if (!value) continue;
        std::vector<std::string> lines = readout_lines(
            *value, *viewer.player().tracks()[layer.clip].picture, viewer.setup().blind);
        if (stage.rival) lines.front().insert(0, letter + "  ");
        const auto [red, green, blue] = value->shown;
        ui::cut_bottom(left, draw_readout(painter, left, lines, ui::rgb(red, green, blue)) + gap);
    }
    if (viewer.view().readout && !at) draw_readout(painter, left, {"Point at a pixel"}, {});
}

}  // namespace

std::string words_of(const Adjustment& adjustment) {
    constexpr std::array channels{"", "Red", "Green", "Blue", "Luma", "Alpha"};
    std::vector<std::string> parts;
    if (adjustment.exposure != 0)
        parts.push_back(fmt::format("Exposure {:+g}", adjustment.exposure));
    if (adjustment.gamma != 1) parts.push_back(fmt::format("Gamma {:g}", adjustment.gamma));
    if (adjustment.channel != Channel::all)
        parts.push_back(
            fmt::format("{} only", channels.at(static_cast<std::size_t>(adjustment.channel))));
    return fmt::format("{}", fmt::join(parts, "  ·  "));
}

void draw_picture_tools(ui::Painter& painter, const Viewer& viewer, const Stage& stage,
                        std::optional<ui::Point> pointer) {
    const ViewState& view = viewer.view();
    if (view.adjustment.neutral() && !view.reads_pixels()) return;
    const auto pointed = std::ranges::find_if(stage.panes, [&](const StagePane& pane) {
        return view.readout && pointer && pane.area.contains(pointer->x, pointer->y);
    });
    for (const StagePane& pane : stage.panes) {
        if (pane.picture.empty()) continue;
        const ui::Clipped clipped(pane.area);
        if (!view.adjustment.neutral()) {
            draw_flag(painter, room_on(painter, pane),
                      words_of(view.adjustment) +
                          (viewer.setup().blind ? "  ·  not counted as seen" : ""));
        }
        // The thumbnail lies beneath all that ImGui draws, so the numbers give way to it.
        if (pane.pinned || viewer.thumbnail_stop()) continue;
        std::optional<ui::Point> at;
        if (pointed != stage.panes.end()) {
            at = {pointer->x - pointed->area.x + pane.area.x,
                  pointer->y - pointed->area.y + pane.area.y};
            if (&pane != &*pointed) draw_crosshair(painter, *at);
        }
        draw_numbers(painter, viewer, stage, pane, at);
    }
}

}  // namespace clipjury
