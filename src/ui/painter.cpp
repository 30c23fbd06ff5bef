#include "ui/painter.hpp"

#include <imgui.h>

#include <algorithm>
#include <ranges>

#include "core/text.hpp"

namespace clipjury::ui {
namespace {

constexpr std::size_t longest_shaped_line = 600;  // Characters. No window is wider.

ImVec2 vec(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }

Rect between(ImVec2 from, ImVec2 to) {
    return {nearest(from.x), nearest(from.y), nearest(to.x) - nearest(from.x),
            nearest(to.y) - nearest(from.y)};
}

bool is_plain_line(std::string_view text) { return !text.contains('\n') && Fonts::covers(text); }

}  // namespace

ImVec2 to_imgui(Point point) { return vec(point.x, point.y); }
ImVec2 to_imgui(Size size) { return vec(size.width, size.height); }
Rect last_item() { return between(ImGui::GetItemRectMin(), ImGui::GetItemRectMax()); }

Rect room_left() {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    return between(at, {at.x + room.x, at.y + room.y});
}

ImDrawList& Painter::list() const {
    return *(over_all ? ImGui::GetForegroundDrawList() : ImGui::GetWindowDrawList());
}
Rect Painter::in_sight() const { return between(list().GetClipRectMin(), list().GetClipRectMax()); }

void Painter::backdrop(Rect area, Grey grey) {
    scene.backdrops.emplace_back(intersect(area, in_sight()), grey);
}

void Painter::picture(PictureDraw draw) {
    draw.visible = intersect(draw.visible, in_sight());
    if (draw.picture && !draw.visible.empty()) scene.pictures.push_back(std::move(draw));
}

void Painter::fill(Rect area, Ink ink, int rounding) const {
    if (area.empty()) return;
    list().AddRectFilled(vec(area.x, area.y), vec(area.right(), area.bottom()), ink,
                         static_cast<float>(rounding));
}

void Painter::outline(Rect area, Ink ink, int thickness) const {
    for (const auto cut : {cut_top, cut_bottom, cut_left, cut_right})
        fill(cut(area, thickness), ink);
}

void Painter::line(Point from, Point to, Ink ink, double thickness) const {
    list().AddLine(to_imgui(from), to_imgui(to), ink, static_cast<float>(thickness));
}

void Painter::dot(Point centre, double radius, Ink ink) const {
    list().AddCircleFilled(to_imgui(centre), static_cast<float>(radius), ink);
}

void Painter::triangle(Point a, Point b, Point c, Ink ink) const {
    list().AddTriangleFilled(to_imgui(a), to_imgui(b), to_imgui(c), ink);
}

TextShape Painter::shape_of(std::string_view text, Face face, int width, bool wraps) const {
    std::string safe =
        wraps ? printable(text)
              : printable_line(to_utf8(to_code_points(text).substr(0, longest_shaped_line)));
    return {std::move(safe), toolkit_.fonts.size(face), face >= Face::label, width, wraps};
}

float Painter::measure(std::string_view text, Face face) const {
    return toolkit_.fonts.font(face)
        ->CalcTextSizeA(toolkit_.fonts.size(face), FLT_MAX, 0, text.data(),
                        text.data() + text.size())
        .x;
}

std::size_t Painter::fitting(std::string_view text, Face face, float width) const {
    const char* fits = text.data();
    toolkit_.fonts.font(face)->CalcTextSizeA(toolkit_.fonts.size(face), width, 0, text.data(),
                                             text.data() + text.size(), &fits);
    return static_cast<std::size_t>(fits - text.data());
}

void Painter::put(double x, Rect row, std::string_view text, Face face, Ink ink) {
    const float size = toolkit_.fonts.size(face);
    list().AddText(
        toolkit_.fonts.font(face), size,
        vec(std::floor(x), std::floor(row.y + (row.height - static_cast<double>(size)) / 2)), ink,
        text.data(), text.data() + text.size());
}

int Painter::line_height(Face face) const { return nearest(toolkit_.fonts.size(face) * 1.2); }

int Painter::width_of(std::string_view text, Face face) {
    if (text.empty()) return 0;
    if (!is_plain_line(text)) return toolkit_.shaped.measure(shape_of(text, face, 0, false)).width;
    return static_cast<int>(std::ceil(measure(text, face)));
}

int Painter::text(Rect area, std::string_view text, Face face, Ink ink, Align align,
                  Ellipsis ellipsis) {
    if (text.empty() || area.width <= 0) return 0;
    const auto left = [&](double width) {
        return area.x + (area.width - width) / 2 * static_cast<int>(align);
    };
    if (!is_plain_line(text)) {
        TextShape shape = shape_of(text, face, area.width, false);
        shape.keeps_end = ellipsis == Ellipsis::middle;
        const Size size = toolkit_.shaped.measure(shape);
        toolkit_.shaped.draw(list(), {left(size.width), area.y + (area.height - size.height) / 2.0},
                             shape, ink);
        return size.width;
    }
    std::string shown(text);
    if (const float whole = measure(text, face); whole > static_cast<float>(area.width)) {
        const float room = static_cast<float>(area.width) - measure("…", face);
        if (room <= 0) return 0;
        std::string_view tail = text.substr(text.size());
        if (ellipsis == Ellipsis::middle)
            tail = text.substr(fitting(text, face, whole - room * 2 / 3));
        shown = text.substr(0, fitting(text, face, room - measure(tail, face)));
        shown.append("…").append(tail);
    }
    const float width = measure(shown, face);
    put(left(width), area, shown, face, ink);
    return static_cast<int>(std::ceil(width));
}

void Painter::text_left(Rect& row, std::string_view words, Face face, Ink ink, double gap) {
    if (!words.empty()) cut_left(row, text(row, words, face, ink) + px(gap));
}

void Painter::text_right(Rect& row, std::string_view words, Face face, Ink ink, double gap) {
    if (!words.empty()) cut_right(row, text(row, words, face, ink, Align::right) + px(gap));
}

int Painter::figures(Rect area, std::string_view text, Face face, Ink ink) {
    const double digit = std::round(measure("0", face));
    double x = area.x;
    for (const char& c : text) {
        const std::string_view one(&c, 1);
        const double own = measure(one, face);
        const double cell = c >= '0' && c <= '9' ? digit : own;
        put(x + (cell - own) / 2 + 0.5, area, one, face, ink);
        x += cell;
    }
    return nearest(x - area.x);
}

// Only between words: ImGui's own wrapping also breaks after the point in "2.5".
std::vector<std::string_view> Painter::lines_of(std::string_view text, Face face, int width) const {
    const float size = toolkit_.fonts.size(face);
    std::vector<std::string_view> lines;
    for (const auto part : std::views::split(text, '\n')) {
        std::string_view rest = trim({part.begin(), part.end()});
        if (rest.empty()) lines.emplace_back();
        while (!rest.empty()) {
            auto length = std::max<std::size_t>(
                1, fitting(rest, face, std::max(static_cast<float>(width), 2 * size)));
            const std::size_t space = rest.rfind(' ', length);
            if (length < rest.size() && space != std::string_view::npos) length = space;
            lines.push_back(rest.substr(0, length));
            rest = trim(rest.substr(length));
        }
    }
    return lines;
}

int Painter::height_of(std::string_view text, Face face, int width) {
    if (!Fonts::covers(text))
        return toolkit_.shaped.measure(shape_of(text, face, std::max(1, width), true)).height;
    return static_cast<int>(lines_of(text, face, width).size()) * line_height(face);
}

void Painter::wrapped(Rect area, std::string_view text, Face face, Ink ink) {
    if (!Fonts::covers(text)) {
        return toolkit_.shaped.draw(list(), {area.x + 0.0, area.y + 0.0},
                                    shape_of(text, face, std::max(1, area.width), true), ink);
    }
    for (const std::string_view one : lines_of(text, face, area.width)) {
        const Rect row = cut_top(area, line_height(face));
        if (!one.empty()) put(row.x, row, one, face, ink);
    }
}

}  // namespace clipjury::ui
