// The few widgets that ImGui lacks, and its own in this program's style. They flow as ImGui's do.
// Users' text goes through label() and paragraph(), and never into an ImGui label: those shape any
// script, and take `##` and `%` as they are.
#pragma once

#include <imgui.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ui/painter.hpp"

namespace clipjury::ui {

// One line, cut short to the room that is left. A tooltip then has all of it.
void label(Painter& painter, std::string_view text, Face face = Face::body, Ink ink = ink::text,
           Align align = Align::left);
void paragraph(Painter& painter, std::string_view text, Face face = Face::body,
               Ink ink = ink::soft);
void bullet(Painter& painter, std::string_view text, Face face = Face::body);
// Small words, close above a field.
void caption(Painter& painter, std::string_view text);
// Of a part of a screen, with room above it.
void heading(Painter& painter, std::string_view text);
void space(Painter& painter, double height);
// For the last widget, once the pointer has rested on it.
void tooltip(Painter& painter, std::string_view text);

enum class Emphasis { plain, primary, quiet };

bool button(Painter& painter, const char* text, Emphasis emphasis = Emphasis::plain);

// A button for a command. It shows the key, and is greyed while the screen has the command off.
struct CommandButton {
    Command command;
    std::string text;
    Emphasis emphasis = Emphasis::plain;
};
void command_button(Painter& painter, const CommandButton& button);
int width_of(Painter& painter, const CommandButton& button);
// From the left, going on to another line where there is no room.
void command_buttons(Painter& painter, const std::vector<CommandButton>& buttons);
// The same, for the few choices of a page of words.
void large_command_buttons(Painter& painter, const std::vector<CommandButton>& buttons);
// On one line at the right, the first of them last.
void command_buttons_right(Painter& painter, const std::vector<CommandButton>& buttons);
// Its key is shown beside it.
void command_checkbox(Painter& painter, Command command, const char* text, bool ticked);
// A line of a menu, with the words and the key from the command table.
void command_item(Painter& painter, Command command, bool ticked = false);
// For a widget that has no words of its own.
void command_tooltip(Painter& painter, Command command);

// A line of a list that can be chosen, with dim words at its right. True when it is clicked.
bool list_row(Painter& painter, int id, std::string_view text, std::string_view detail,
              bool selected);

// In a table's first cell: makes the whole row one that can be chosen, beneath its other widgets.
bool whole_row(bool selected, int height);

inline constexpr int most_table_columns = 64;  // ImGui 1.86's limit.

// ImGui's tabs, in a strip that is taken off the top of `area`. Gives one that is clicked.
std::optional<std::size_t> tab_strip(Painter& painter, Rect& area,
                                     std::span<const std::string> titles, std::size_t current);

// Moves ImGui's cursor, for a widget that is placed by hand.
void place_at(Rect area);

// A part of the window in which widgets flow and scroll, for as long as this lives.
class Panel {
public:
    struct Look {
        std::optional<Grey> shade;
        Size padding{16, 12};  // At 100%.
        bool scrolls = true;
        bool sideways = false;
    };
    Panel(Painter& painter, const char* id, Rect area, const Look& look);
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel();
};

// A panel with a column of at most `width` in its middle. With the content's rough `height`, that
// starts lower in a tall window. Both are at 100%.
Panel page(Painter& painter, const char* id, Rect area, double width, double height = 1e6);

inline int footer_height(const Metrics& metrics) { return metrics.px(44); }
// A strip of buttons that is taken off the bottom of `area`, with a hint at its left.
void footer(Painter& painter, Rect& area, const std::vector<CommandButton>& buttons,
            std::string_view hint = {});

// Keeps drawing within an area for as long as it lives.
class Clipped {
public:
    explicit Clipped(Rect area);
    Clipped(const Clipped&) = delete;
    Clipped& operator=(const Clipped&) = delete;
    ~Clipped();
};

// Has the painter draw over every window, menu and dialog for as long as it lives.
class OverAll {
public:
    explicit OverAll(Painter& painter) : painter_(painter) { painter_.over_all = true; }
    OverAll(const OverAll&) = delete;
    OverAll& operator=(const OverAll&) = delete;
    ~OverAll() { painter_.over_all = false; }

private:
    Painter& painter_;
};

// Sets ImGui's widgets in another face for as long as it lives.
class InFace {
public:
    InFace(Painter& painter, Face face);
    InFace(const InFace&) = delete;
    InFace& operator=(const InFace&) = delete;
    ~InFace();
};

}  // namespace clipjury::ui
