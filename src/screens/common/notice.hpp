// Failures, as the window says them.
#pragma once

#include <string>

#include "core/error.hpp"
#include "screens/common/screen.hpp"

namespace clipjury {

// The cause, and the window's words for the remedy.
std::string in_window_words(const Error& error);

// A failure, such as a full disk, becomes a notice, or a question if its remedy has a button.
// Nothing has changed by then, so the user can mend it and try again.
Outcome guarded(const ScreenEvent& event);

}  // namespace clipjury
