// The rubric editor: the axes in a list, and the fields of one of them.
#pragma once

#include <string>
#include <vector>

#include "ui/page.hpp"

namespace clipjury::ui {

struct RubricFormView {
    std::string title;
    std::string lead;
    std::vector<ListRow> axes;
    int axis = 0;
    std::vector<ListRow> fields;
    int field = 0;
    std::vector<Choice> choices;  // Under the list of axes.
};

void draw_rubric_form(Painter& painter, Rect area, const RubricFormView& view);

}  // namespace clipjury::ui
