// What surrounds every screen: the menu bar, a dialog's box, and the notice.
#pragma once

#include <string_view>

#include "screens/common/screen.hpp"

namespace clipjury {

struct WindowContent {
    Screen& screen;
    Screen* dialog = nullptr;  // Over the screen, which then posts nothing.
    std::string_view notice;
};

// Between the toolkit's begin_layout() and end_layout(). True if a menu or a drop-down list is
// open.
bool draw_window(Canvas& canvas, const WindowContent& content);

}  // namespace clipjury
