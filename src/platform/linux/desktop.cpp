#include "platform/desktop.hpp"

#include <gio/gio.h>

namespace clipjury::platform {

std::expected<void, std::string> open_on_desktop(const std::filesystem::path& path) {
    g_autoptr(GFile) file = g_file_new_for_path(path.c_str());
    g_autofree char* address = g_file_get_uri(file);
    g_autoptr(GError) error = nullptr;
    if (g_app_info_launch_default_for_uri(address, nullptr, &error) != 0) return {};
    return std::unexpected(error->message);
}

}  // namespace clipjury::platform
