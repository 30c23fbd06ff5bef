// The Help menu's two boxes.
#pragma once

#include "screens/common/screen.hpp"

namespace clipjury {

// Every key of a screen in that context.
Outcome show_keys(ui::Context context);
Outcome show_about();

}  // namespace clipjury
