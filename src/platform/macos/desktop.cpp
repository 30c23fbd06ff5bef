#include "platform/desktop.hpp"

#include <glib.h>

#include <array>

namespace clipjury::platform {

std::expected<void, std::string> open_on_desktop(const std::filesystem::path& path) {
    std::string program = "/usr/bin/open";
    std::string whole = std::filesystem::absolute(path).string();
    std::array<char*, 3> command{program.data(), whole.data(), nullptr};
    g_autoptr(GError) error = nullptr;
    if (g_spawn_async(nullptr, command.data(), nullptr, G_SPAWN_DEFAULT, nullptr, nullptr, nullptr,
                      &error) != 0) {
        return {};
    }
    return std::unexpected(error->message);
}

}  // namespace clipjury::platform
