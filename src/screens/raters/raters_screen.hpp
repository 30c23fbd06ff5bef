// The organiser's screen: who scores what, their packs, and what has come back. It names no model.
#pragma once

#include <memory>

#include "screens/common/preferences.hpp"
#include "screens/common/screen.hpp"

namespace clipjury {

// `study` is its folder or its study.toml.
std::unique_ptr<Screen> raters_screen(const Path& study, Preferences& preferences);

}  // namespace clipjury
