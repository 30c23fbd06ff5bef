#include <array>
#include <cstdlib>
#include <utility>

#include "platform/system.hpp"

namespace clipjury::platform {

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::filesystem::path user_folder(UserFolder kind) {
    constexpr std::array variables{"XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"};
    const std::filesystem::path moved = environment(variables.at(std::to_underlying(kind)));
    return moved.empty() ? usual_user_folder(kind) : moved / "clipjury";
}

}  // namespace clipjury::platform
