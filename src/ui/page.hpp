// A screen of words and a few choices: an axis's card, who is scoring, the finish, the keys.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rubric/rubric.hpp"
#include "ui/painter.hpp"

namespace clipjury::ui {

struct Choice {
    Command command;
    std::string label;
    bool primary = false;
};

struct ListRow {
    std::string title;
    std::string detail;
};

inline constexpr double list_row_height = 34;

// At most `room` rows, taken off the top of `column`. A click on one is `command`.
void draw_list(Painter& painter, Rect& column, const std::vector<ListRow>& rows, int selected,
               Command command, int room);

// A point of a list, taken off the top of `column`.
void draw_bullet(Painter& painter, Rect& column, const std::string& words, Face face);

struct PageList {
    std::string title;
    std::vector<ListRow> rows;
    int selected = 0;
    std::vector<Choice> choices;
};

struct PageView {
    std::string eyebrow;
    std::string title;
    std::string lead;
    const Axis* anchors = nullptr;
    std::vector<std::string> bullets;
    std::vector<std::string> paragraphs;
    const LineEditor* editor = nullptr;
    std::optional<double> progress;  // From 0 to 1.
    std::vector<Choice> choices;
    std::vector<Choice> settings;  // Smaller, above the choices.
    PageList list;                 // Beneath them.
    std::string notice;
};

void draw_page(Painter& painter, Rect area, const PageView& view);

// A strip of choices along the bottom of a screen, with a notice or a hint beside them.
void draw_footer(Painter& painter, Rect& area, const std::vector<Choice>& choices,
                 const std::string& notice, const std::string& hint);

// Every command of the painter's screen. It is the menu too: a click runs one.
void draw_help(Painter& painter);

}  // namespace clipjury::ui
