// The text files of assets/ and shaders/, compiled into the program.
#pragma once

#include <string_view>

namespace clipjury {

// `path` is from the top of the repository, such as "shaders/picture.frag".
std::string_view embedded(std::string_view path);

}  // namespace clipjury
