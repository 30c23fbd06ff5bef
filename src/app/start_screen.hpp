// The first screen: drop or choose a folder, reopen a study, or try the demo.
#pragma once

#include "app/screen.hpp"

namespace clipjury {

std::unique_ptr<Screen> start_screen(Services& services);

}  // namespace clipjury
