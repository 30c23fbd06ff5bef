// Studies go from one system to another, so what clipjury names must be allowed on all of them.
#pragma once

#include <string>

namespace clipjury {

// `name`, as a file's name or the start of one, with an underscore for whatever Windows forbids:
// a sign such as ":", a dot or a space at the end, or a device's name such as "con" or "aux.v2".
std::string portable_name(std::string name);

}  // namespace clipjury
