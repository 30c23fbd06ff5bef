// The main loop: it joins the shell to the window, the renderer, the decoders and the speaker.
#pragma once

#include <functional>

#include "core/window_options.hpp"
#include "screens/common/screen.hpp"
#include "viewer/playback.hpp"

namespace clipjury {

// Gives what opens the first screen.
using FirstScreen = std::function<Outcome(Playback&)>;

// Returns when the window closes. If `first_would_wait`, the graphics driver loads meanwhile. No
// window shows until `first` has succeeded.
void run_application(
    const WindowOptions& options, const FirstScreen& first,
    const std::function<bool()>& first_would_wait = [] { return false; });

}  // namespace clipjury
