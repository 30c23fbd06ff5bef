// Failures, as the window says them.
#pragma once

#include <string>
#include <string_view>

#include "screens/common/screen.hpp"

namespace clipjury {

// The lower layers' errors are shared with the command line, and may end in advice for a terminal.
// This leaves such sentences out.
std::string in_window_words(std::string_view message);

// A failure, such as a full disk, becomes a notice. Nothing has changed by then, so the user can
// mend it and try again.
Outcome guarded(const ScreenEvent& event);

}  // namespace clipjury
