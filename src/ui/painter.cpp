#include "ui/painter.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <cfloat>
#include <ranges>
#include <utility>

#include "core/text.hpp"

namespace clipjury::ui {
namespace {

ImVec2 vec(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }
ImVec2 vec(Point point) { return vec(point.x, point.y); }

}  // namespace

Region Touch::dragged_over(Rect picture) const {
    const auto across = [&](double at) {
        return std::clamp((at - picture.x) / picture.width, 0.0, 1.0);
    };
    const auto down = [&](double at) {
        return std::clamp((at - picture.y) / picture.height, 0.0, 1.0);
    };
    const auto [left, right] = std::minmax({across(from_x), across(x)});
    const auto [top, bottom] = std::minmax({down(from_y), down(y)});
    return {left, top, right - left, bottom - top};
}

Painter::Painter(Fonts& fonts, Metrics metrics, Context context)
    : fonts_(fonts), metrics_(metrics), context_(context) {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(vec(metrics.window.width, metrics.window.height));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin("clipjury", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoSavedSettings);
    ImGui::PopStyleVar(2);
    list_ = ImGui::GetWindowDrawList();
}

Painter::~Painter() { ImGui::End(); }

void Painter::fill(Rect area, Ink ink, int rounding) {
    if (area.empty()) return;
    list_->AddRectFilled(vec(area.x, area.y), vec(area.right(), area.bottom()), ink,
                         static_cast<float>(rounding));
}

void Painter::outline(Rect area, Ink ink, int thickness) {
    for (const auto cut : {cut_top, cut_bottom, cut_left, cut_right})
        fill(cut(area, thickness), ink);
}

void Painter::dot(Point centre, double radius, Ink ink) {
    list_->AddCircleFilled(vec(centre), static_cast<float>(radius), ink);
}

void Painter::triangle(Point a, Point b, Point c, Ink ink) {
    list_->AddTriangleFilled(vec(a), vec(b), vec(c), ink);
}

void Painter::clip_to(Rect area) {
    ImGui::PushClipRect(vec(area.x, area.y), vec(area.right(), area.bottom()), true);
}

void Painter::end_clip() { ImGui::PopClipRect(); }

std::string Painter::drawable(std::string_view text) {
    const bool plain = std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
    if (plain) return std::string(text);
    std::string shown = compose(printable_line(text));
    fonts_.require(shown);
    return shown;
}

float Painter::measure(std::string_view text, Face face) const {
    return fonts_.font(face)
        ->CalcTextSizeA(fonts_.size(face), FLT_MAX, 0, text.begin(), text.end())
        .x;
}

void Painter::put(Point at, std::string_view text, Face face, Ink ink) {
    list_->AddText(fonts_.font(face), fonts_.size(face), vec(std::floor(at.x), std::floor(at.y)),
                   ink, text.begin(), text.end());
}

int Painter::width_of(std::string_view text, Face face) {
    return static_cast<int>(std::ceil(measure(drawable(text), face)));
}

int Painter::line_height(Face face) const { return nearest(fonts_.size(face) * 1.2); }

int Painter::text(Rect area, std::string_view text, Face face, Ink ink, Align align) {
    std::string shown = drawable(text);
    const auto room = static_cast<float>(area.width);
    if (measure(shown, face) > room) {
        const char* fits = shown.data();
        if (room <= measure("…", face)) return 0;
        fonts_.font(face)->CalcTextSizeA(fonts_.size(face), room - measure("…", face), 0,
                                         shown.data(), shown.data() + shown.size(), &fits);
        shown = shown.substr(0, static_cast<std::size_t>(fits - shown.data())) + "…";
    }
    const float width = measure(shown, face);
    put({area.x + (room - width) / 2.0 * static_cast<int>(align),
         area.y + (static_cast<double>(area.height) - fonts_.size(face)) / 2},
        shown, face, ink);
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
        put({x + (cell - own) / 2 + 0.5,
             area.y + (static_cast<double>(area.height) - fonts_.size(face)) / 2},
            one, face, ink);
        x += cell;
    }
    return nearest(x - area.x);
}

std::vector<std::string> Painter::wrap(std::string_view text, Face face, int width) {
    std::vector<std::string> lines;
    for (const auto part : std::views::split(text, '\n')) {
        const std::string shown = drawable({part.begin(), part.end()});
        std::string_view rest = trim(shown);
        while (!rest.empty()) {
            const char* fits = nullptr;
            fonts_.font(face)->CalcTextSizeA(
                fonts_.size(face), std::max(static_cast<float>(width), 2 * fonts_.size(face)), 0,
                rest.begin(), rest.end(), &fits);
            auto length = std::max<std::size_t>(1, static_cast<std::size_t>(fits - rest.begin()));
            // Chinese and Japanese have no spaces, and may break anywhere.
            const std::size_t space = rest.rfind(' ', length);
            if (length < rest.size() && space != std::string_view::npos &&
                (space > length / 2 || (rest[length] & 0x80) == 0))
                length = space;
            lines.emplace_back(rest.substr(0, length));
            rest = trim(rest.substr(length));
        }
    }
    return lines;
}

int Painter::height_of(std::string_view text, Face face, int width) {
    return static_cast<int>(wrap(text, face, width).size()) * line_height(face);
}

void Painter::paragraph(Rect& area, std::string_view words, Face face, Ink ink, double gap) {
    for (const std::string& line : wrap(words, face, area.width)) {
        const Rect row = cut_top(area, line_height(face));
        put({static_cast<double>(row.x),
             row.y + (static_cast<double>(row.height) - fonts_.size(face)) / 2},
            line, face, ink);
    }
    cut_top(area, px(gap));
}

void Painter::excerpt(Rect& area, std::string_view words, Face face, Ink ink, std::size_t most) {
    std::vector<std::string> lines = wrap(words, face, area.width);
    if (lines.size() > most) {
        lines.resize(most);
        lines.back() += "…";
    }
    for (const std::string& line : lines) text(cut_top(area, line_height(face)), line, face, ink);
}

Touch Painter::touch(Rect area) {
    ImGui::PushID(++touches_);
    ImGui::SetCursorScreenPos(vec(area.x, area.y));
    ImGui::InvisibleButton("", vec(std::max(1, area.width), std::max(1, area.height)));
    ImGui::PopID();
    const ImGuiIO& io = ImGui::GetIO();
    const bool hovered = ImGui::IsItemHovered();
    const bool pressed = ImGui::IsItemActivated();
    return {
        .hovered = hovered,
        .pressed = pressed,
        .double_pressed = hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left),
        .held = ImGui::IsItemActive(),
        .released = ImGui::IsItemDeactivated(),
        .shift = io.KeyShift,
        .x = io.MousePos.x,
        .y = io.MousePos.y,
        .from_x = io.MouseClickedPos[0].x,
        .from_y = io.MouseClickedPos[0].y,
        .moved_x = pressed ? 0 : io.MouseDelta.x,
        .moved_y = pressed ? 0 : io.MouseDelta.y,
        .wheel = ImGui::IsMouseHoveringRect(vec(area.x, area.y), vec(area.right(), area.bottom()))
                     ? io.MouseWheel
                     : 0};
}

bool Painter::hot_spot(Rect area, Command command, int value) {
    const Touch pointer = touch(area);
    if (pointer.pressed) actions.push_back({command, value});
    if (pointer.hovered) {
        const CommandInfo& info = info_of(command, context_);
        hint = fmt::format("{}  ·  {}", info.label, keys_of(info));
    }
    return pointer.hovered;
}

int Painter::button_width(Command command, std::string_view label, int height) {
    return width_of(label, height > px(30) ? Face::strong : Face::small) +
           width_of(keys_of(info_of(command, context_)), Face::tiny) + 2 * (height * 3 / 8) + px(8);
}

void Painter::notice(Rect row, std::string_view words) {
    if (width_of(words, Face::small) <= row.width) {
        text(row, words, Face::small, ink::accent);
        return;
    }
    const int margin = px(6);
    const int height = height_of(words, Face::small, row.width - 2 * margin) + 2 * margin;
    const Rect box{row.x, row.bottom() + px(4) - height, row.width, height};
    ImDrawList* const own = std::exchange(list_, ImGui::GetForegroundDrawList());
    fill(box, grey(shade::panel), px(3));
    Rect inside = inset(box, margin, margin);
    paragraph(inside, words, Face::small, ink::accent);
    list_ = own;
}

void Painter::button(Rect& row, Command command, std::string_view label, bool primary, Align from) {
    const std::string keys = keys_of(info_of(command, context_));
    const auto cut = from == Align::right ? cut_right : cut_left;
    const int margin = row.height * 3 / 8;
    const Face face = row.height > px(30) ? Face::strong : Face::small;
    const Rect area = cut(row, button_width(command, label, row.height));
    cut(row, row.height / 5);
    const bool hovered = hot_spot(area, command);
    fill(area,
         primary   ? faded(ink::accent, hovered ? 0.85 : 1)
         : hovered ? ink::hover
                   : ink::raised,
         px(4));
    Rect inside = inset(area, margin, 0);
    text_left(inside, label, face, primary ? ink::on_accent : ink::text, 8);
    text(inside, keys, Face::tiny, primary ? faded(ink::on_accent, 0.7) : ink::dim);
}

void Painter::text_box(Rect area, const LineEditor& editor) {
    fill(area, grey(shade::well));
    outline(area, ink::accent, px(1));
    Rect line = inset(area, px(10), area.height / 5);
    const int cursor = width_of(editor.before_cursor(), Face::body);
    clip_to(inset(area, px(4), 0));
    line.x -= std::max(0, cursor - line.width);
    line.width = width_of(editor.text(), Face::body);
    if (editor.selected()) fill(line, faded(ink::accent, 0.35));
    text(line, editor.text(), Face::body, ink::text);
    fill({line.x + cursor, line.y, px(1.5), line.height}, ink::accent);
    end_clip();
}

}  // namespace clipjury::ui
