// The main loop: take input in order, let the screen catch up, and draw only if something changed.
#pragma once

#include <functional>
#include <memory>

#include "app/entry_points.hpp"
#include "app/screen.hpp"

namespace clipjury {

using FirstScreen = std::function<std::unique_ptr<Screen>(Services&)>;

// Returns when the window closes.
void run_application(const WindowOptions& options, const FirstScreen& first);

}  // namespace clipjury
