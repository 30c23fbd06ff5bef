// What panels draw with, for one frame. A panel is a function from view data to drawing and
// actions; it keeps no state of the application's. Text is never formatted, so `%` and `##` in
// a prompt or a note are drawn as they are.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ui/commands.hpp"
#include "ui/fonts.hpp"
#include "ui/line_editor.hpp"
#include "ui/theme.hpp"

struct ImDrawList;

namespace clipjury::ui {

enum class Align { left, centre, right };

struct Backdrop {
    Rect area;
    std::uint8_t grey = 0;
};

// What the pointer is doing over an area.
struct Touch {
    bool hovered = false;
    bool pressed = false;  // The button went down in this frame.
    bool double_pressed = false;
    bool held = false;
    bool released = false;
    bool shift = false;
    double x = 0;
    double y = 0;
    double from_x = 0;  // Where the button went down.
    double from_y = 0;
    double moved_x = 0;  // Since the last frame.
    double moved_y = 0;
    double wheel = 0;

    // The part of `picture` between where the button went down and the pointer.
    [[nodiscard]] Region dragged_over(Rect picture) const;
};

struct Point {
    double x = 0;
    double y = 0;
};

class Painter {
public:
    // Between ImGui's NewFrame and Render. It fills the window while it lives.
    Painter(Fonts& fonts, Metrics metrics, Context context);
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    ~Painter();

    [[nodiscard]] const Metrics& metrics() const { return metrics_; }
    [[nodiscard]] Context context() const { return context_; }
    [[nodiscard]] int px(double length) const { return metrics_.px(length); }

    // Large flat areas, which the renderer fills beneath the pictures.
    void backdrop(Rect area, std::uint8_t grey) { backdrops.push_back({area, grey}); }
    void fill(Rect area, Ink ink, int rounding = 0);
    void outline(Rect area, Ink ink, int thickness);
    void dot(Point centre, double radius, Ink ink);
    void triangle(Point a, Point b, Point c, Ink ink);
    void clip_to(Rect area);
    void end_clip();

    [[nodiscard]] int width_of(std::string_view text, Face face);
    [[nodiscard]] int line_height(Face face) const;
    // One line, in the middle of the area's height, cut short with an ellipsis. Gives its width.
    int text(Rect area, std::string_view text, Face face, Ink ink, Align align = Align::left);
    // The same, taken off the left or the right of `row`, with a gap after it.
    void text_left(Rect& row, std::string_view words, Face face, Ink ink, double gap = 10);
    void text_right(Rect& row, std::string_view words, Face face, Ink ink, double gap = 10);
    // Digits of equal width, so that a running counter stands still. Gives its width.
    int figures(Rect area, std::string_view text, Face face, Ink ink);
    [[nodiscard]] std::vector<std::string> wrap(std::string_view text, Face face, int width);
    [[nodiscard]] int height_of(std::string_view text, Face face, int width);
    // Wrapped, and taken off the top of `area` with a gap after it.
    void paragraph(Rect& area, std::string_view words, Face face, Ink ink, double gap = 0);

    // The same, ending in an ellipsis if it has more than `most` lines.
    void excerpt(Rect& area, std::string_view words, Face face, Ink ink, std::size_t most);

    Touch touch(Rect area);
    // A place to click for a command, whose label and key show as the hint.
    bool hot_spot(Rect area, Command command, int value = 0);
    // A label with its key, taken off the left of `row`, or off its right.
    void button(Rect& row, Command command, std::string_view label, bool primary = false,
                Align from = Align::left);
    [[nodiscard]] int button_width(Command command, std::string_view label, int height);
    // In the row if it fits there, and else in a box that grows upwards from it, over all else.
    void notice(Rect row, std::string_view words);
    void text_box(Rect area, const LineEditor& editor);

    std::vector<Backdrop> backdrops;
    std::vector<Action> actions;
    std::string hint;

private:
    std::string drawable(std::string_view text);
    void put(Point at, std::string_view text, Face face, Ink ink);
    [[nodiscard]] float measure(std::string_view text, Face face) const;

    Fonts& fonts_;
    Metrics metrics_;
    Context context_;
    ImDrawList* list_;
    int touches_ = 0;
};

}  // namespace clipjury::ui
