// One layout of the window: what is drawn by hand, and where widgets send their commands.
// Text is never formatted, so `%` and `##` in a prompt or a note are drawn as they are.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "media/scene.hpp"
#include "ui/toolkit.hpp"

struct ImDrawList;
struct ImVec2;

namespace clipjury::ui {

enum class Align { left, centre, right };
// Where a line that is too long loses its text. A file's name needs its end, to tell it from
// others.
enum class Ellipsis { end, middle };

class Painter {
public:
    Painter(Toolkit& toolkit, const Metrics& metrics) : toolkit_(toolkit), metrics_(metrics) {}
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    virtual ~Painter() = default;

    // The command is handled after this layout, in its turn among the keys.
    virtual void post(Command command) = 0;
    [[nodiscard]] virtual bool enabled(Command command) const = 0;
    [[nodiscard]] virtual Context context() const = 0;

    [[nodiscard]] Toolkit& toolkit() const { return toolkit_; }
    [[nodiscard]] const Metrics& metrics() const { return metrics_; }
    [[nodiscard]] int px(double length) const { return metrics_.px(length); }
    [[nodiscard]] float pxf(double length) const { return static_cast<float>(px(length)); }

    // These two go beneath all widgets, so nothing opaque may lie over them: not in a dialog, then.
    // They are cut to the part of the current ImGui window that is in sight.
    void backdrop(Rect area, Grey grey);
    void picture(PictureDraw draw);

    // Into the current ImGui window.
    void fill(Rect area, Ink ink, int rounding = 0) const;
    void outline(Rect area, Ink ink, int thickness) const;
    void line(Point from, Point to, Ink ink, double thickness) const;
    void dot(Point centre, double radius, Ink ink) const;
    void triangle(Point a, Point b, Point c, Ink ink) const;

    [[nodiscard]] int line_height(Face face) const;
    [[nodiscard]] int width_of(std::string_view text, Face face);
    // One line, in the middle of the area's height, cut short with an ellipsis. Gives its width.
    int text(Rect area, std::string_view text, Face face, Ink ink, Align align = Align::left,
             Ellipsis ellipsis = Ellipsis::end);
    // The same, taken off the left or the right of `row`, with a gap after it.
    void text_left(Rect& row, std::string_view words, Face face, Ink ink, double gap = 10);
    void text_right(Rect& row, std::string_view words, Face face, Ink ink, double gap = 10);
    // ASCII with digits of equal width, so that a running counter stands still. Gives its width.
    int figures(Rect area, std::string_view text, Face face, Ink ink);
    // Wrapped to a width, with its own line breaks kept.
    [[nodiscard]] int height_of(std::string_view text, Face face, int width);
    void wrapped(Rect area, std::string_view text, Face face, Ink ink);

    Scene scene;
    bool over_all = false;        // See OverAll.
    std::optional<Time> wake_in;  // When to draw again though nothing has happened.

private:
    [[nodiscard]] ImDrawList& list() const;
    [[nodiscard]] Rect in_sight() const;
    [[nodiscard]] TextShape shape_of(std::string_view text, Face face, int width, bool wraps) const;
    [[nodiscard]] float measure(std::string_view text, Face face) const;
    // How many of the first bytes fit.
    [[nodiscard]] std::size_t fitting(std::string_view text, Face face, float width) const;
    [[nodiscard]] std::vector<std::string_view> lines_of(std::string_view text, Face face,
                                                         int width) const;
    void put(double x, Rect row, std::string_view text, Face face, Ink ink);

    Toolkit& toolkit_;
    Metrics metrics_;
};

ImVec2 to_imgui(Point point);
ImVec2 to_imgui(Size size);
// Where ImGui's last widget is, and the room that is left after its cursor.
Rect last_item();
Rect room_left();

}  // namespace clipjury::ui
