// Recognises the program that wrote a video, from its name, its tags, and the settings that x264
// leaves in the first picture.
#pragma once

#include <string_view>

#include "core/files.hpp"

namespace clipjury {

// Scripts that hand RGB to FFmpeg get BT.601 at any size, and no tag that says so. Names such a
// writer if the file is known to be from one, and is else empty. Colour tags are not looked at.
std::string_view bt601_writer(const Path& file);

// Whether clipjury exported it.
bool is_reel(const Path& file);

}  // namespace clipjury
