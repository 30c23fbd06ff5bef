// The words that a clip's maker stored beside its pictures. They may name the model.
#pragma once

#include <map>
#include <string>

#include "core/files.hpp"

namespace clipjury {

// By key, in lower case: a container's tags, a PNG's texts, or the "KEY:VALUE" strings in a WebP's
// EXIF block. No picture is decoded. A file that cannot be read has none.
std::map<std::string, std::string> read_tags(const Path& file);

// By its content, as it has the extension of a still.
bool is_animated_png(const Path& file);

}  // namespace clipjury
