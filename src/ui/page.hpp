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

struct PageView {
    std::string eyebrow;
    std::string title;
    std::string lead;
    const Axis* anchors = nullptr;
    std::vector<std::string> paragraphs;
    const LineEditor* editor = nullptr;
    std::optional<double> progress;  // From 0 to 1.
    std::vector<Choice> choices;
    std::string notice;
};

void draw_page(Painter& painter, Rect area, const PageView& view);

// A strip of choices along the bottom of a screen, with a notice or a hint beside them.
void draw_footer(Painter& painter, Rect& area, const std::vector<Choice>& choices,
                 const std::string& notice, const std::string& hint);

// Every command of the painter's screen. It is the menu too: a click runs one.
void draw_help(Painter& painter);

}  // namespace clipjury::ui
