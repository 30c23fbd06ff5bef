#include "core/embedded.hpp"

#include <map>

namespace clipjury {

std::string_view embedded(std::string_view path) {
    static const std::map<std::string_view, std::string_view> files = {
#include "embedded_files.inc"
    };
    return files.at(path);
}

}  // namespace clipjury
