// The home screen: drop or choose a folder, go on with a recent study, or take the tour.
#pragma once

#include "screens/common/screen.hpp"

namespace clipjury {

// `rater` is the name that is remembered. It must outlive the screen.
std::unique_ptr<Screen> home_screen(const std::string& rater);

}  // namespace clipjury
